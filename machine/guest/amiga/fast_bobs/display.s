/*
 * The dual playfield: bobs in front on the odd planes, a landscape behind on the even ones.
 *
 * The landscape is one wide bitmap cut into bands. On the line before a band, the Copper sets a
 * modulo that jumps to the band's first visible word; on its first line, it sets the fine scroll.
 * A Copper that waits for the blitter cannot also wait for lines, so the Copper driver has a flat
 * landscape: one palette and one speed. Display lists come in pairs, and the CPU never edits the
 * one on show.
 *
 * The A1200 fetches 16, 32 or 64 pixels at a time, and can delay a playfield by as many. So the wider
 * the fetch, the earlier a line must start, and the fewer slots it takes.
 */
        .include "fast_bobs.i"

        .equ    FETCH_WORDS, SCREEN_WIDTH / 16 + 1      /* one early, to scroll in from */
        .equ    FETCH_START, (LEFT_EDGE - 17) / 2 - 8
        .equ    LANDSCAPE_ROW_BYTES, LANDSCAPE_STORED_WIDTH / 8
        .equ    LANDSCAPE_MODULO, PLANES * LANDSCAPE_ROW_BYTES - FETCH_WORDS * 2
        .equ    POINTER_BYTES, 2 * MOVE_BYTES
        .equ    BAND_BYTES, 8
        .equ    LANDSCAPE_COLOURS, COLOR01 + (2 << PLANES)
        .equ    PLAYER_COLOURS, COLOR17 - 32 * AGA      /* in the A1200's second bank */
        .equ    PLANE_COUNT, (2 * PLANES & 7) << BPLCON0_BPU_SHIFT | AGA * BPLCON0_BPU3
        .equ    BEHIND_SPRITES, SPRITES / 2             /* a playfield's priority */

/* What a fetch width comes to. */
        .struct 0
FETCH_MODE:             .space 2
FETCH_FIRST:            .space 2
FETCH_LAST:             .space 2
FETCH_BOB_MODULO:       .space 2
FETCH_LANDSCAPE_MODULO: .space 2
FETCH_LEAD:             .space 2                /* bytes read before a row's hidden word */
FETCH_MASK:             .space 2                /* its pixels, less one */
FETCH_BYTES:

        .macro  fetch_row mode, pixels, lead
        .set    first, FETCH_START - \lead * 4
        .set    fetches, (\lead * 8 + FETCH_WORDS * 16 + \pixels - 1) / \pixels
        .word   \mode, first, first + (fetches - 1) * \pixels / 2
        .word   LINE_BYTES - fetches * \pixels / 8
        .word   PLANES * LANDSCAPE_ROW_BYTES - fetches * \pixels / 8
        .word   \lead, \pixels - 1
        .endm

/*
 * The chips can only delay, so go to the next whole fetch and delay by the difference. Turns the
 * pixels in d0 into bytes there, and BPLCON1 in d1.
 */
        .macro  split_scroll
        .if     AGA
        move.w  FETCH_MASK(a2),d2
        move.w  d0,d1
        neg.w   d1
        and.w   d2,d1
        add.w   d1,d0
        lsr.w   #3,d0
        ror.w   #4,d1
        move.w  d1,d2
        ror.w   #16-BPLCON1_PF2H6_SHIFT,d2
        andi.w  #3<<BPLCON1_PF2H6_SHIFT,d2
        lsr.w   #12-BPLCON1_PF2H_SHIFT,d1
        or.w    d2,d1
        .else
        addi.w  #15,d0
        move.w  d0,d1
        not.w   d1
        andi.w  #15,d1
        lsl.w   #BPLCON1_PF2H_SHIFT,d1
        lsr.w   #4,d0
        add.w   d0,d0
        .endif
        .endm

/* Stores d0 in the pointers of one playfield, and moves it on by a row for each. */
        .macro  point_planes pointers, row_bytes
        .set    at, \pointers
        .rept   PLANES
        move.w  d0,at+MOVE_BYTES(a0)
        swap    d0
        move.w  d0,at(a0)
        swap    d0
        addi.l  #\row_bytes,d0
        .set    at, at + POINTER_BYTES
        .endr
        .endm

        .text
        .global display_prepare, display_set_up

/* Fills in this picture's display list, and returns in d0 where the Copper is to start on it. */
display_prepare:
        .if     AGA
        move.w  fetch_width(pc),d0
        lsr.w   #5,d0
        mulu    #FETCH_BYTES,d0
        lea     fetches_by_width(pc),a2
        adda.w  d0,a2
        .endif
        move.w  side(pc),d0
        tst.w   (driver).w
        bne.s   1f
        andi.w  #BANDED_LIST_BYTES,d0
        lea     banded_lists(pc),a0
        adda.w  d0,a0
        moveq   #0,d0
        bsr     point_at_landscape
        bsr     scroll_bands
        bra.s   2f
1:      andi.w  #FLAT_LIST_BYTES,d0
        lea     flat_lists(pc),a0
        adda.w  d0,a0
        bsr     scroll_flat

2:
        .if     AGA
        bsr     set_fetch
        .else
        move.w  CANVAS_BITMAP(a4),d0
        moveq   #ROW_BYTES,d1
        .irp    plane, 0, 1, 2
        move.w  d0,bob_pointers+\plane*POINTER_BYTES+MOVE_BYTES(a0)
        add.w   d1,d0
        .endr
        .endif

        cmpi.w  #MODE_MIXED,(mode).w
        beq.s   3f
        move.w  #DMAF_SPREN,sprite_switch(a0)
        moveq   #without_sprites,d0
        add.w   a0,d0
        rts
3:      move.w  #SETCLR|DMAF_SPREN,sprite_switch(a0)
        bsr     player_move
        move.w  d0,player_pointer(a0)
        move.w  a0,d0
        rts

scroll_flat:
        moveq   #0,d0
        move.w  picture(pc),d0
        divu    #LANDSCAPE_WIDTH,d0
        swap    d0                              /* a pixel a picture */
        split_scroll
        move.w  d1,fine_scroll(a0)

/* Starts the list at a0 that many bytes, in d0, into the landscape's lines. */
point_at_landscape:
        lea     landscape,a1
        adda.w  d0,a1
        .if     AGA
        suba.w  FETCH_LEAD(a2),a1
        .endif
        move.l  a1,d0
        point_planes landscape_pointers, LANDSCAPE_ROW_BYTES
        rts

        .if     AGA
/* Gives the list at a0 the fetch at a2, and the bobs' bitmap. */
set_fetch:
        move.w  FETCH_MODE(a2),fetch_mode(a0)
        move.w  FETCH_FIRST(a2),fetch_window(a0)
        move.w  FETCH_LAST(a2),fetch_window+MOVE_BYTES(a0)
        move.w  FETCH_BOB_MODULO(a2),modulos(a0)
        move.w  FETCH_LANDSCAPE_MODULO(a2),modulos+MOVE_BYTES(a0)
        move.l  CANVAS_BANK(a4),d0
        sub.w   FETCH_LEAD(a2),d0
        point_planes bob_pointers, ROW_BYTES
        rts

/* A fetch must start on its own grid, which the lead reaches back to. */
fetches_by_width:
        fetch_row 0, 16, 0
        fetch_row 1, 32, 4
        fetch_row 3, 64, 8
        .endif

/* Puts the bands where they would be had they scrolled in every picture so far. */
display_set_up:
        lea     bands,a1
        moveq   #LANDSCAPE_BANDS-2,d7
1:      move.w  2(a1),d0
        mulu    picture(pc),d0
        divu    #LANDSCAPE_WIDTH*SUBPIXELS,d0
        swap    d0
        move.w  d0,(a1)
        addq.l  #BAND_BYTES,a1
        dbra    d7,1b
        rts

/* Writes each band's position into the list at a0, and moves the band on. */
scroll_bands:
        lea     bands,a1
        moveq   #0,d3                           /* bytes that the band above has scrolled */
        moveq   #LANDSCAPE_BANDS-2,d7           /* the first stands still */
1:      move.w  (a1)+,d0
        move.w  d0,d1
        add.w   (a1)+,d1
        cmpi.w  #LANDSCAPE_WIDTH*SUBPIXELS,d1
        blo.s   2f
        subi.w  #LANDSCAPE_WIDTH*SUBPIXELS,d1
2:      move.w  d1,-4(a1)

        lsr.w   #4,d0                           /* pixels */
        split_scroll
        move.w  (a1)+,d2
        move.w  d1,(a0,d2.w)

        .if     AGA
        move.w  FETCH_LANDSCAPE_MODULO(a2),d1
        move.w  d1,MOVE_BYTES(a0,d2.w)
        .else
        move.w  #LANDSCAPE_MODULO,d1
        .endif
        add.w   d0,d1
        sub.w   d3,d1
        move.w  d0,d3
        move.w  (a1)+,d2
        move.w  d1,(a0,d2.w)
        dbra    d7,1b
        rts

/* ---- What the generated art is written in ---- */

/* An item of `bands`: position, speed, and where its two values lie in a display list. */
        .macro  band number, speed
        .word   0, \speed, band_\number\()_delay, band_\number\()_jump
        .endm

/* Names the offset, in a display list, of the next instruction plus `extra`. */
        .macro  list_offset name, extra=0
        .ifndef \name
        .equ    \name, . - banded_lists + \extra
        .endif
        .endm

/* What follows happens in the border to the left of this line of the screen. */
        .macro  on_line y
        .if     TOP_LINE + \y != beam_line
        .if     TOP_LINE + \y > 255 && beam_line <= 255
        copper_pass_line_255
        .endif
        .set    beam_line, TOP_LINE + \y
        copper_wait beam_line
        .endif
        .endm

        .macro  bob_colour ink, colour
        copper_move COLOR01+2*(\ink-1), \colour
        .endm

        .macro  player_colour ink, colour
        copper_move PLAYER_COLOURS+2*(\ink-1), \colour
        .endm

        .macro  flat_colour ink, colour
        copper_move LANDSCAPE_COLOURS+2*(\ink-1), \colour
        .endm

        .macro  landscape_colour y, ink, colour
        on_line \y
        copper_move LANDSCAPE_COLOURS+2*(\ink-1), \colour
        .endm

        .macro  band_approaches y, number
        on_line \y
        list_offset band_\number\()_jump, MOVE_VALUE
        copper_move BPL2MOD, LANDSCAPE_MODULO
        .endm

        .macro  band_begins y, number
        on_line \y
        list_offset band_\number\()_delay, MOVE_VALUE
        copper_move BPLCON1, 0
        copper_move BPL2MOD, LANDSCAPE_MODULO
        .endm

        .macro  plane_pointers first, bank
        .set    register, \first
        .rept   PLANES
        copper_move register, \bank
        copper_move register+2, 0
        .set    register, register + 8
        .endr
        .endm

/* A mode without the player starts past the sprites, whose eight pointers take time to set. */
        .macro  display_list_head
        pf_copper_picture_begin
        copper_move SPR0PTH, 0
        list_offset player_pointer, MOVE_VALUE
        copper_move SPR0PTL, 0
        .irp    sprite, 1, 2, 3, 4, 5, 6, 7
        copper_move SPR0PTH+4*\sprite, 0
        copper_move SPR0PTL+4*\sprite, no_sprite
        .endr
        .if     AGA
        copper_move BPLCON4, BPLCON4_SPRITES_FROM_32
        copper_move BPLCON3, 1<<BPLCON3_BANK_SHIFT
        .endif
        player_colours

        list_offset without_sprites
        pf_copper_picture_begin
        list_offset sprite_switch, MOVE_VALUE
        copper_move DMACON, DMAF_SPREN
        copper_move DIWSTRT, TOP_LINE<<8|LEFT_EDGE
        copper_move DIWSTOP, (TOP_LINE+SCREEN_HEIGHT-256)<<8|(LEFT_EDGE+SCREEN_WIDTH-256)
        .if     AGA
        copper_move BPLCON3, BPLCON3_PF2_FROM_16
        list_offset fetch_mode, MOVE_VALUE
        copper_move FMODE, 0
        .endif
        list_offset fetch_window, MOVE_VALUE
        copper_move DDFSTRT, FETCH_START
        copper_move DDFSTOP, FETCH_START+8*(FETCH_WORDS-1)
        copper_move BPLCON0, PLANE_COUNT|BPLCON0_DBLPF|BPLCON0_COLOR
        list_offset fine_scroll, MOVE_VALUE
        copper_move BPLCON1, 0
        copper_move BPLCON2, BEHIND_SPRITES<<BPLCON2_PF2P_SHIFT|BEHIND_SPRITES
        list_offset modulos, MOVE_VALUE
        copper_move BPL1MOD, LINE_BYTES-FETCH_WORDS*2
        copper_move BPL2MOD, LANDSCAPE_MODULO
        list_offset bob_pointers, MOVE_VALUE
        plane_pointers BPL1PTH, BITMAPS>>16
        list_offset landscape_pointers, MOVE_VALUE
        plane_pointers BPL1PTH+4, 0
        copper_move COLOR00, BORDER_COLOUR
        bob_colours
        .endm

/* bands, landscape, and the macros of colours and line effects. */
        .data
        .include "art_display.i"

/* All Copper lists lie in the first bank, so one word changes from one to another. */
        .text
banded_lists:
        .rept   2
        display_list_head
        .set    beam_line, 0
        line_effects
        copper_end
        .endr
        .equ    BANDED_LIST_BYTES, (. - banded_lists) / 2

flat_lists:
        .rept   2
        display_list_head
        flat_colours
        copper_move COPJMP2, 0                  /* on to the blits */
        .endr
        .equ    FLAT_LIST_BYTES, (. - flat_lists) / 2

no_sprite:
        .long   0
