/*
 * The dual playfield: bobs in front on the odd planes, a landscape behind on the even ones.
 *
 * The landscape is one wide bitmap cut into bands. On the line before a band, the Copper sets a
 * modulo that jumps to the band's first visible word; on its first line, it sets the fine scroll.
 * Each buffer has its own Copper list, so the CPU never edits the one on show.
 */
        .include "fast_bobs.i"

        .equ    TOP_LINE, 0x3C
        .equ    LEFT_EDGE, 0x91
        .equ    FETCH_WORDS, SCREEN_WIDTH / 16 + 1      /* one early, to scroll in from */
        .equ    FETCH_START, (LEFT_EDGE - 17) / 2 - 8
        .equ    LANDSCAPE_ROW_BYTES, LANDSCAPE_STORED_WIDTH / 8
        .equ    LANDSCAPE_MODULO, PLANES * LANDSCAPE_ROW_BYTES - FETCH_WORDS * 2
        .equ    MOVE_BYTES, 4
        .equ    MOVE_VALUE, 2

        .text
        .global display_prepare_buffer, display_scroll, first_copper_list, second_copper_list

/* Points the buffer's Copper list at its bitmap and at the landscape. */
display_prepare_buffer:
        movea.l BUFFER_COPPER_LIST(a5),a0
        lea     plane_pointers+MOVE_VALUE(a0),a0
        move.l  BUFFER_BITMAP(a5),d0
        move.l  #landscape,d1
        moveq   #PLANES-1,d2
1:      bsr.s   store_pointer
        addi.l  #ROW_BYTES,d0
        exg     d0,d1
        bsr.s   store_pointer
        addi.l  #LANDSCAPE_ROW_BYTES,d0
        exg     d0,d1
        dbra    d2,1b
        rts

/* Puts d0 into the two MOVEs whose first value is at a0, and steps past them. */
store_pointer:
        swap    d0
        move.w  d0,(a0)
        swap    d0
        move.w  d0,MOVE_BYTES(a0)
        addq.l  #2*MOVE_BYTES,a0
        rts

/* Writes each band's position into the buffer's Copper list, and moves the band on. */
display_scroll:
        movea.l BUFFER_COPPER_LIST(a5),a0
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

        /* The chips can only delay, so go to the next whole word and delay by the difference. */
        lsr.w   #4,d0                           /* pixels */
        addi.w  #15,d0
        move.w  d0,d1
        not.w   d1
        andi.w  #15,d1
        lsl.w   #BPLCON1_PF2H_SHIFT,d1
        move.w  (a1)+,d2
        move.w  d1,(a0,d2.w)

        lsr.w   #4,d0
        add.w   d0,d0                           /* bytes */
        move.w  #LANDSCAPE_MODULO,d1
        add.w   d0,d1
        sub.w   d3,d1
        move.w  d0,d3
        move.w  (a1)+,d2
        move.w  d1,(a0,d2.w)
        dbra    d7,1b
        rts

/* ---- What the generated art is written in ---- */

/* An item of `bands`: position, speed, and where its two values lie in a Copper list. */
        .macro  band number, speed
        .word   0, \speed, band_\number\()_delay, band_\number\()_jump
        .endm

/* Names the offset, in either Copper list, of the next instruction plus `extra`. */
        .macro  list_offset name, extra=0
        .ifndef \name
        .equ    \name, . - first_copper_list + \extra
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

        .macro  landscape_colour y, ink, colour
        on_line \y
        copper_move COLOR09+2*(\ink-1), \colour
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

        .macro  copper_list
        pf_copper_picture_begin
        copper_move DIWSTRT, TOP_LINE<<8|LEFT_EDGE
        copper_move DIWSTOP, (TOP_LINE+SCREEN_HEIGHT-256)<<8|(LEFT_EDGE+SCREEN_WIDTH-256)
        copper_move DDFSTRT, FETCH_START
        copper_move DDFSTOP, FETCH_START+8*(FETCH_WORDS-1)
        copper_move BPLCON0, (2*PLANES)<<BPLCON0_BPU_SHIFT|BPLCON0_DBLPF|BPLCON0_COLOR
        copper_move BPLCON1, 0
        copper_move BPLCON2, 0                  /* playfield 1 in front */
        copper_move BPL1MOD, LINE_BYTES-FETCH_WORDS*2
        copper_move BPL2MOD, LANDSCAPE_MODULO
        list_offset plane_pointers
        .irp    plane, 1, 2, 3, 4, 5, 6
        copper_move BPL1PTH+4*(\plane-1), 0
        copper_move BPL1PTL+4*(\plane-1), 0
        .endr
        .set    beam_line, 0
        copper_art
        copper_end
        .endm

/* bands, landscape, and the macro copper_art. */
        .data
        .include "art_display.i"

/* With the code, both lie in the first 64 KiB: a frame may start between COP1LC's two halves. */
        .text
first_copper_list:
        copper_list
second_copper_list:
        copper_list
