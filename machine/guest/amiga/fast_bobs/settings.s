/* Follows the parameters, and works out which of the technique's rules they break. */
        .include "fast_bobs.i"

/* The host writes these words; demo.c lists them in the same order. */
        .section .parameters, "aw", @nobits
parameters:

/* Declares a parameter, and its copy in `settings`, which holds still while a picture is drawn. */
        .macro  parameter name, least, most
        .section .parameters
        .space  2
        .text   1
        .global \name
\name:  .word   0
        .text   2
        .word   \least, \most
        .endm

        .text   1
settings:
        .text   2
limits:
        parameter count, 0, MAX_BOBS
        parameter blitter_first, 0, 1
        parameter mode, MODE_COPY, MODE_MIXED
        parameter driver, 0, 1
        parameter double_buffered, 0, 1
        parameter speed, 0, MAX_SPEED
        parameter margin, 0, MAX_MARGIN
        parameter spacing, MIN_SPACING, ROW_PITCH
        parameter jumping, 0, 1
        parameter fetch_width, 16, WIDEST_FETCH
        .equ    PARAMETER_LONGS, 5

/* Each is the low word of a long; demo.c lists them in the same order. */
        .section .readings, "aw", @nobits
readings:
        .macro  reading name
        .global \name\()_reading
        .space  2
\name\()_reading:
        .space  2
        .endm
        reading copied
        reading cut
        reading margin_needed
        reading spacing_needed
        reading trails
        reading too_close
        reading too_many
        reading flicker
readings_end:

        .text
        .global settings_start, settings_follow, grid_is_tight

settings_start:
        lea     readings,a0
1:      clr.l   (a0)+
        cmpa.l  #readings_end,a0
        blo.s   1b
        bsr     read_parameters
        move.w  driver(pc),(by_copper).w
        bra.s   set_up

/* The first long has the two parameters that need no new set-up. */
settings_follow:
        lea     (parameters).w,a0
        lea     seen(pc),a1
        cmpm.l  (a0)+,(a1)+
        sne     d0
        .rept   PARAMETER_LONGS - 1
        cmpm.l  (a0)+,(a1)+
        bne.s   start_again
        .endr
        tst.b   d0
        bne.s   1f
        rts
1:      move.l  (parameters).w,(seen).w
        bsr.s   hold_to_limits
        bra.s   apply

/*
 * Any bob may now be elsewhere or drawn in another way, so the next pictures begin with a wipe. The
 * CPU draws the first of them, since the list on show may not be one that leads on to blits.
 */
start_again:
        bsr     wait_for_copper
        clr.w   (by_copper).w
        move.w  #2,(wipes_due).w
        bsr.s   read_parameters
        bsr.s   set_up
        bra     wait_for_next_frame

read_parameters:
        lea     (parameters).w,a0
        lea     seen(pc),a1
        .rept   PARAMETER_LONGS
        move.l  (a0)+,(a1)+
        .endr

/* A poke can put anything in a parameter. */
hold_to_limits:
        lea     seen(pc),a0
        lea     limits(pc),a1
        lea     settings(pc),a2
        moveq   #2*PARAMETER_LONGS-1,d3
1:      move.w  (a0)+,d0
        movem.w (a1)+,d1/d2
        cmp.w   d1,d0
        bhs.s   2f
        move.w  d1,d0
2:      cmp.w   d2,d0
        bls.s   3f
        move.w  d2,d0
3:      move.w  d0,(a2)+
        dbra    d3,1b
        rts

set_up: bsr     images_build
        bsr     bobs_lay_out
        bsr     display_set_up

/* Without BLTPRI, a CPU that waits for the blitter takes slots from it. */
apply:  move.w  #DMAF_BLTPRI,d0
        tst.w   (blitter_first).w
        beq.s   1f
        ori.w   #SETCLR,d0
1:      move.w  d0,DMACON(a6)

        move.w  (trails_reading).w,d7
        bsr.s   check_rules
        cmp.w   (trails_reading).w,d7
        bls.s   2f
        move.w  #2,(wipes_due).w                /* the trails go with their warning */
2:      rts

check_rules:
        moveq   #0,d0
        move.w  d0,(trails_reading).w
        move.w  d0,(too_close_reading).w
        move.w  d0,(too_many_reading).w
        move.w  d0,(flicker_reading).w

        /* A margin must cover what a bob moves before its bitmap is drawn again. */
        move.w  speed(pc),d1
        move.w  double_buffered(pc),d0
        lsl.w   d0,d1
        move.w  d1,(margin_needed_reading).w

        /* A bob's box may cover its neighbour's margin, but no more. */
        moveq   #BOB_SIZE,d2
        sub.w   margin(pc),d2
        move.w  d2,(spacing_needed_reading).w
        cmp.w   spacing(pc),d2
        shi     d2
        cmpi.w  #BLIT_WORDS*16-COLUMN_PITCH,(margin).w
        scs     d3                              /* the columns are too close */
        move.b  d2,d0
        or.b    d3,d0
        move.b  d0,(grid_is_tight).w

        move.w  count(pc),d6
        beq.s   5f
        move.w  mode(pc),d5
        beq.s   1f
        tst.w   (double_buffered).w
        bne.s   6f
        move.w  #1,(flicker_reading).w
6:      cmpi.w  #MODE_MIXED,d5
        bne.s   5f
        bsr     mixed_count_settled             /* its loose bobs do no harm */
        tst.w   d6
        bne.s   4f
        rts

1:      cmpi.w  #FORMATION_TRACKS,d6
        bls.s   2f
        move.w  #1,(too_many_reading).w
2:      cmpi.w  #FORMATION_COLUMNS,d6
        shi     d0                              /* there is a second row */
        and.b   d0,d2
        cmpi.w  #1,d6
        shi     d0
        and.b   d0,d3
        or.b    d3,d2
        beq.s   4f
        move.w  #1,(too_close_reading).w
4:      cmp.w   margin(pc),d1
        bls.s   5f
        move.w  #1,(trails_reading).w
5:      rts

seen:   .space  4 * PARAMETER_LONGS             /* the parameters as they were written */
grid_is_tight:
        .byte   0, 0
