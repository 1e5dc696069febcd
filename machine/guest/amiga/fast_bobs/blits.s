/*
 * A pass makes one kind of blit for a run of bobs. Each kind is described once, in three macros:
 *
 *   KIND_registers  the registers that stay the same throughout the pass
 *   KIND_work       what the CPU works out for a bob
 *   KIND_puts       the registers that it goes into
 *
 * From these, `pass` makes the one loop that all modes use, in two forms. One writes to the
 * blitter. The other fills in a Copper list, which `pass` also lays out.
 */
        .include "fast_bobs.i"

        .equ    BOB_BLTSIZE, (BOB_SIZE * PLANES) << BLTSIZE_HEIGHT_SHIFT | BLIT_WORDS
        .equ    BITMAP_BLTSIZE, (SCREEN_HEIGHT * PLANES) << BLTSIZE_HEIGHT_SHIFT | ROW_BYTES / 2
        .equ    BITMAP_MODULO, ROW_BYTES - BLIT_WORDS * 2
        .equ    IMAGE_MODULO, (IMAGE_WORDS - BLIT_WORDS) * 2
        .equ    CLEAR_BLTCON0, BLTCON0_USED | MINTERM_ZERO
        .equ    COPY_BLTCON0, BLTCON0_USEA | BLTCON0_USED | MINTERM_A
        .equ    ALL_CHANNELS, BLTCON0_USEA | BLTCON0_USEB | BLTCON0_USEC | BLTCON0_USED
        .equ    COOKIE_CUT_BLTCON0, ALL_CHANNELS | MINTERM_COOKIE_CUT

/* A new set-up takes time, and is not what the demo measures. */
        .equ    WIPE_FRAMES, 50

/* ---- The kinds of blit. d3 holds PLACE_SHIFT_BITS, and d4 the pass's BLTCON0. ---- */

/* Leaves the next bob's shift in d0, and the low word of its address in d1. */
        .macro  locate_bob
        move.w  (a0)+,d1
        move.w  d1,d0
        and.w   d3,d0
        sub.w   d0,d1
        add.w   (a1)+,d1
        .endm

/* The images lack the third word: A reads on into the next row, masks it and steps back. */
        .macro  copy_registers
        fixed   BLTCON1, 0
        fixed   BLTALWM, 0
        fixed   BLTAMOD, IMAGE_MODULO
        fixed   BLTDMOD, BITMAP_MODULO
        fixed   BLTAPTH, IMAGES>>16
        bitmap_bank BLTDPTH
        .endm
        .macro  copy_work
        locate_bob
        or.w    d4,d0
        .endm
        .macro  copy_puts
        put     BLTCON0, d0
        put     BLTAPTL, (a2)+
        put     BLTDPTL, d1
        .endm

/* A is the mask, B the image, and C what is there already. */
        .macro  cookie_cut_registers
        fixed   BLTALWM, 0
        fixed   BLTAMOD, IMAGE_MODULO
        fixed   BLTBMOD, IMAGE_MODULO
        fixed   BLTCMOD, BITMAP_MODULO
        fixed   BLTDMOD, BITMAP_MODULO
        fixed   BLTAPTH, MASKS>>16
        fixed   BLTBPTH, IMAGES>>16
        bitmap_bank BLTCPTH
        bitmap_bank BLTDPTH
        .endm
        .macro  cookie_cut_work
        locate_bob
        move.w  d0,d2
        or.w    d4,d0
        .endm
        .macro  cookie_cut_puts
        put     BLTCON0, d0
        put     BLTCON1, d2
        put     BLTAPTL, (a2)
        put     BLTBPTL, (a2)+
        put     BLTCPTL, d1
        put     BLTDPTL, d1
        .endm

        .macro  clear_registers
        fixed   BLTCON0, CLEAR_BLTCON0
        fixed   BLTCON1, 0
        fixed   BLTDMOD, BITMAP_MODULO
        bitmap_bank BLTDPTH
        .endm
        .macro  clear_work
        locate_bob
        .endm
        .macro  clear_puts
        put     BLTDPTL, d1
        .endm

/* For saves and restores, a2 walks through the bobs' buffers. d2 and d0 get the halves of one. */
        .macro  save_work
        locate_bob
        move.l  a2,d2
        move.w  d2,d0
        swap    d2
        lea     SAVE_BYTES(a2),a2
        .endm
        .macro  save_registers
        fixed   BLTCON0, COPY_BLTCON0
        fixed   BLTCON1, 0
        fixed   BLTALWM, 0xFFFF
        fixed   BLTAMOD, BITMAP_MODULO
        fixed   BLTDMOD, 0
        bitmap_bank BLTAPTH
        .endm
        .macro  save_puts
        put     BLTAPTL, d1
        put     BLTDPTH, d2
        put     BLTDPTL, d0
        .endm

        .macro  restore_registers
        fixed   BLTCON0, COPY_BLTCON0
        fixed   BLTCON1, 0
        fixed   BLTALWM, 0xFFFF
        fixed   BLTAMOD, 0
        fixed   BLTDMOD, BITMAP_MODULO
        bitmap_bank BLTDPTH
        .endm
        .macro  restore_work
        save_work
        .endm
        .macro  restore_puts
        put     BLTAPTH, d2
        put     BLTAPTL, d0
        put     BLTDPTL, d1
        .endm

        .macro  wipe_registers
        fixed   PF_MARKER_OFFSET, PF_FRAMES_PER_PICTURE+WIPE_FRAMES
        fixed   BLTCON0, CLEAR_BLTCON0
        fixed   BLTCON1, 0
        fixed   BLTDMOD, 0
        bitmap_bank BLTDPTH
        .endm
        .macro  wipe_work
        .endm
        .macro  wipe_puts
        put     BLTDPTL, CANVAS_BITMAP(a4)
        .endm

/* ---- The loop ---- */

        .equ    TO_BLITTER, 0                   /* code that writes a register */
        .equ    TO_LIST, 1                      /* code that fills in a MOVE of the entry at a3 */
        .equ    IN_LIST, 2                      /* the MOVE itself */

        .macro  fixed register, value
        .if     form == TO_BLITTER
        move.w  #\value,\register(a6)
        .elseif form == TO_LIST
        .set    put_offset, put_offset + MOVE_BYTES
        .else
        copper_move \register, \value
        .endif
        .endm

        .macro  bitmap_bank register
        .if     AGA
        put     \register, CANVAS_BANK(a4)
        .else
        fixed   \register, BITMAPS>>16
        .endif
        .endm

        .macro  put register, source
        .if     form == TO_BLITTER
        move.w  \source,\register(a6)
        .elseif form == TO_LIST
        .set    put_offset, put_offset + MOVE_BYTES
        move.w  \source,put_offset(a3)
        .else
        copper_move \register, 0
        .endif
        .endm

/*
 * A pass's part of a blit list. Its head jumps to the entry that leaves as many as there are bobs,
 * and its tail to the next pass. The display list ends by jumping to COP2LC, and every entry moves
 * that on, so a picture that overruns its frame carries on in the next.
 */
        .macro  list_part name, kind, zone, size, most
        .set    form, IN_LIST
\name:  copper_wait_for_blitter
        pf_copper_zone \zone
\name\()_registers:
        \kind\()_registers
\name\()_jump:
        copper_move COP2LCL, 0
        copper_move COPJMP2, 0
\name\()_entries:
        .rept   \most
        copper_wait_for_blitter
        \kind\()_puts
        copper_move BLTSIZE, \size
        copper_move COP2LCL, .+2
        .endr
\name\()_tail:
        copper_move COP2LCL, 0
        copper_move COPJMP2, 0
        .endm

/* Makes the routine `name`, which blits d6 bobs and keeps d6. */
        .macro  pass name, kind, zone, bltcon0=0, size=BOB_BLTSIZE, most=MAX_BOBS
        .text   1
        list_part \name\()_list, \kind, \zone, \size, \most
        list_part \name\()_other_list, \kind, \zone, \size, \most
        .set    part_bytes, \name\()_other_list - \name\()_list
        .set    entry_bytes, (\name\()_list_tail - \name\()_list_entries) / \most

        .text
        .global \name
\name:  move.w  d6,d7
        subq.w  #1,d7
        bmi     2f
        move.w  #PLACE_SHIFT_BITS,d3
        move.w  #\bltcon0,d4
        tst.w   (by_copper).w
        bne     3f

        .set    form, TO_BLITTER
        move.w  #\size,d5
        wait_for_blitter
        pf_zone \zone, a6
        \kind\()_registers
1:      \kind\()_work
        wait_for_blitter
        \kind\()_puts
        move.w  d5,BLTSIZE(a6)
        dbra    d7,1b
2:      rts

        .set    form, TO_LIST
3:      move.l  #part_bytes,d0
        and.w   side(pc),d0
        addi.w  #\name\()_list,d0
        movea.l link(pc),a3
        move.w  d0,(a3)                         /* the pass before leads here */
        movea.l d0,a3
        .set    put_offset, \name\()_list_registers - \name\()_list - MOVE_BYTES + MOVE_VALUE
        \kind\()_registers
        .set    put_offset, MOVE_VALUE
        addi.w  #\name\()_list_tail-\name\()_list,d0
        move.l  d0,d1
        addq.w  #MOVE_VALUE,d1
        move.l  d1,(link).w
        moveq   #entry_bytes,d5
        move.w  d5,d1
        mulu    d6,d1
        sub.w   d1,d0
        move.w  d0,\name\()_list_jump-\name\()_list+MOVE_VALUE(a3)
        movea.l d0,a3
4:      \kind\()_work
        \kind\()_puts
        adda.w  d5,a3
        dbra    d7,4b
        rts
        .endm

/* A list holds a pass only once, so the mixed mode's loose bobs have passes of their own. */
        pass    blit_copies, copy, ZONE_COPY, COPY_BLTCON0
        pass    blit_loose_copies, copy, ZONE_COPY, COPY_BLTCON0
        pass    blit_cookie_cuts, cookie_cut, ZONE_COOKIE_CUT, COOKIE_CUT_BLTCON0
        pass    blit_clears, clear, ZONE_ERASE
        pass    blit_loose_clears, clear, ZONE_ERASE
        pass    save_to_buffers, save, ZONE_SAVE
        pass    restore_from_buffers, restore, ZONE_ERASE
        pass    blit_wipe, wipe, ZONE_ERASE, 0, BITMAP_BLTSIZE, 1

        .global blit_saves, blit_restores
        .global blits_clear_bitmaps, blits_open_list, blits_close_list, no_blits

blit_saves:
        movea.l CANVAS_SAVES(a4),a2
        bra     save_to_buffers

blit_restores:
        movea.l CANVAS_SAVES(a4),a2
        bra     restore_from_buffers

/* At start-up: both bitmaps, as one wider one. */
        .equ    BOTH_WORDS, (BITMAPS_APART + BITMAP_BYTES - 1) / (2 * SCREEN_HEIGHT * PLANES) + 1
blits_clear_bitmaps:
        move.l  #CLEAR_BLTCON0<<16,BLTCON0(a6)  /* and BLTCON1 */
        move.w  #0xFFFF,BLTAFWM(a6)             /* no pass changes it */
        move.w  #0,BLTDMOD(a6)
        move.l  #BITMAPS,BLTDPTH(a6)
        move.w  #BITMAP_BLTSIZE-ROW_BYTES/2+BOTH_WORDS,BLTSIZE(a6)
        rts

/* ---- The ends of a blit list ---- */

blits_open_list:
        move.l  #first_link,(link).w
        rts

/* Ends the list by showing the display list in d0, and returns its start in d0. */
blits_close_list:
        move.w  d0,(list_end_display+MOVE_VALUE).w
        movea.l link(pc),a0
        move.w  #list_end,(a0)
        move.w  first_link(pc),d0
        rts

link:   .long   0                               /* the word that gets the next pass's address */
first_link:
        .word   0

/*
 * What follows the WAITs must run once and whole, so it is put off if the frame is about to end.
 * The Copper cannot tell the last line from the one 256 above, where this only costs a few slots.
 */
        .equ    LAST_LINE, 312
        .equ    LAST_SAFE_SLOT, 0xB0
list_end:
        copper_wait_for_blitter
        copper_move COP2LCL, list_end_display
        copper_skip LAST_LINE, LAST_SAFE_SLOT
        copper_move COPJMP2, 0
        copper_wait LAST_LINE+1
list_end_display:
        copper_move COP1LCL, 0
        pf_copper_picture_end
        copper_move PF_MARKER_OFFSET, PF_FRAMES_PER_PICTURE+1
        pf_copper_zone ZONE_PLAN                /* the CPU may still be writing the next list */
        copper_move COP2LCL, no_blits
        copper_move INTREQ, SETCLR|INTF_COPER
no_blits:
        copper_end

/* The link fails on this word if the program grows into the bitmaps. */
        .ifeq   AGA
        .reloc  ., R_68K_16, program_end - (BITMAPS - BANK_BYTES) - 1
        .word   0
        .endif
