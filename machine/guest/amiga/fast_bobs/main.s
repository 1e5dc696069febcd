/*
 * Fast bobs: Jeroen Knoester's technique for the dual playfield. README.md explains it, and says
 * what is in each file. This one is the frame loop.
 *
 * Everywhere, a6 is CUSTOM and a4 is the canvas being drawn. A routine may change the rest.
 */
        .include "fast_bobs.i"

        .text
        .global main, picture, side, by_copper, wait_for_copper, wait_for_next_frame

main:
        .if     AGA
        moveq   #CACR_ENABLE|CACR_CLEAR,d0
        d0_to_control CACR
        .endif
        move.l  #wake_up,LEVEL3_VECTOR
        move.w  #SETCLR|INTF_INTEN,INTENA(a6)
        move.w  #SETCLR|INTF_COPER,INTREQ(a6)   /* set whenever the Copper has no blits left */
        move.w  #COPCON_CDANG,COPCON(a6)        /* lets it write to the blitter */
        move.l  #blank_list,COP1LCH(a6)
        move.l  #no_blits,COP2LCH(a6)
        move.w  d0,COPJMP1(a6)
        move.w  #SETCLR|DMAF_DMAEN|DMAF_BPLEN|DMAF_COPEN|DMAF_BLTEN,DMACON(a6)
        pf_frames_per_picture 1, a6
        lea     first_canvas,a4
        bsr     blits_clear_bitmaps
        bsr     settings_start

next_picture:
        bsr     wait_for_next_frame
        bsr     settings_follow
        tst.w   (by_copper).w
        bne.s   1f
        bsr.s   draw_by_cpu
        bra.s   2f
1:      bsr.s   draw_by_copper
2:      pf_zone ZONE_WAITING, a6

        not.w   (side).w
        tst.w   (double_buffered).w
        beq.s   3f
        movea.l CANVAS_OTHER(a4),a4
3:      addq.w  #1,(picture).w
        cmpi.w  #CYCLE_PICTURES,(picture).w
        blo.s   next_picture
        clr.w   (picture).w
        bra.s   next_picture

/*
 * The Copper takes up the new display list when the next frame starts, and marks the beginning of
 * the next picture there. So a picture counts as late when it misses its frame.
 */
draw_by_cpu:
        pf_zone ZONE_PLAN, a6
        bsr     bobs_draw
        wait_for_blitter
        pf_zone ZONE_SCROLL, a6
        bsr     display_prepare
        move.w  d0,COP1LCL(a6)
        pf_picture_end a6
        pf_frames_per_picture 1, a6
        move.w  driver(pc),(by_copper).w
        rts

/* The CPU writes this picture's blit list while the Copper works through the last one's. */
draw_by_copper:
        bsr     blits_open_list
        bsr     bobs_draw
        bsr     wait_for_copper
        bsr     display_prepare
        bsr     blits_close_list
        move.w  #INTF_COPER,INTREQ(a6)
        move.w  d0,COP2LCL(a6)                  /* the next frame starts on it */
        rts

wait_for_copper:
        moveq   #INTF_COPER,d0
        bra.s   wait_for_request

wait_for_next_frame:
        moveq   #INTF_VERTB,d0
        move.w  d0,INTREQ(a6)

/* Sleeps until d0's bit is set in INTREQ. Polling would take slots from the blitter. */
wait_for_request:
        move.w  INTREQR(a6),d1
        and.w   d0,d1
        bne.s   1f
        move.w  d0,d1
        ori.w   #SETCLR,d1
        move.w  d1,INTENA(a6)
        movea.l sp,a1
        stop    #SR_INTERRUPTS_ON
wake_up:
        movea.l a1,sp                           /* no RTE: interrupts stay masked */
        move.w  d0,INTENA(a6)
1:      rts

picture:
        .word   0
side:   .word   0                               /* 0 or -1: which list of each pair is written */
by_copper:
        .word   0                               /* the driver of the picture being drawn */

/* On show until the first picture is finished. */
blank_list:
        copper_move COPJMP2, 0
