/*
 * The mixed mode. Settled bobs keep the technique's rules, and are copied without a thought. The
 * rest are loose: the last few of the grid, which fly about, and any that do not fit in it. A loose
 * bob is copied too, unless that would harm another; then it is cookie-cut, after all the copies.
 *
 * A position is y << 8 + x.
 */
        .include "fast_bobs.i"

/* Bobs for a pass. */
        .struct 0
LIST_USED_BYTES:        .space 2
LIST_PLACES:            .space MAX_BOBS * 2
LIST_BASES:             .space MAX_BOBS * 2
LIST_IMAGES:            .space MAX_BOBS * 2
LIST_BYTES:

        .text
        .global mixed_draw, mixed_count_settled

mixed_draw:
        clr.w   (to_clear).w
        clr.w   (to_copy).w
        clr.w   (to_cut).w
        bsr     mixed_count_settled
        move.w  CANVAS_SETTLED(a4),d0           /* those that have settled since */
        move.w  d6,d1
        bsr     forget_loose
        move.w  count(pc),d0                    /* and those that have gone */
        move.w  CANVAS_COUNT(a4),d1
        move.w  d0,CANVAS_COUNT(a4)
        bsr     forget_loose

        bsr     bobs_erase_uncovered
        bsr     bobs_place
        bsr     find_positions
        bsr     fly
        bsr     sort_loose

        lea     to_clear(pc),a0
        bsr.s   from_list
        bsr     blit_loose_clears
        move.w  CANVAS_SETTLED(a4),d6
        bsr     bobs_from_first
        bsr     blit_copies
        lea     to_copy(pc),a0
        bsr.s   from_list
        bsr     blit_loose_copies
        add.w   CANVAS_SETTLED(a4),d6
        move.w  d6,(copied_reading).w
        lea     to_cut(pc),a0
        bsr.s   from_list
        move.w  d6,(cut_reading).w
        bra     blit_cookie_cuts

from_list:
        move.w  (a0)+,d6
        lsr.w   #1,d6
        lea     LIST_BASES-LIST_PLACES(a0),a1
        lea     LIST_IMAGES-LIST_PLACES(a0),a2
        rts

/* In d6. If the grid is too tight for copies, every bob is loose. */
mixed_count_settled:
        moveq   #0,d6
        tst.b   (grid_is_tight).w
        bne.s   2f

/* Returns the first flyer's number in d6, and how many there are in d0. */
find_flyers:
        moveq   #FORMATION_TRACKS,d0
        cmp.w   count(pc),d0
        bls.s   1f
        move.w  count(pc),d0
1:      move.w  d0,d6
        subq.w  #FLYERS,d6
        bhs.s   3f
        moveq   #0,d6
3:      sub.w   d6,d0
2:      rts

/* Bobs from d0 up to d1 are not loose now. Has any that were cleared. Keeps d6. */
forget_loose:
        sub.w   d0,d1
        bls.s   3f
        mulu    #LOOSE_BYTES,d0
        lea     CANVAS_LOOSE(a4),a3
        adda.w  d0,a3
        bra.s   2f
1:      bsr.s   clear_later
        addq.l  #LOOSE_BYTES,a3
2:      dbra    d1,1b
3:      rts

/* Has the loose bob at a3 cleared from where it was, if anywhere. Changes only d0 and a2. */
clear_later:
        move.w  LOOSE_ADDRESS(a3),d0
        beq.s   1f
        lea     to_clear(pc),a2
        addq.w  #2,(a2)
        adda.w  (a2),a2
        move.w  d0,LIST_BASES-LIST_PLACES(a2)
        clr.w   LOOSE_ADDRESS(a3)
1:      rts

/* Turns every bob's place back into a position. */
find_positions:
        lea     CANVAS_PLACES(a4),a0
        lea     origins(pc),a1
        lea     offset_positions(pc),a2
        lea     positions(pc),a3
        move.w  #~PLACE_SHIFT_BITS&0xFFFF,d3
        move.w  count(pc),d7
        bra.s   2f
1:      move.w  (a0)+,d0
        move.w  d0,d1
        and.w   d3,d1
        sub.w   d1,d0
        rol.w   #4,d0
        add.w   (a2,d1.w),d0
        add.w   (a1)+,d0
        move.w  d0,(a3)+
2:      dbra    d7,1b
        rts

/* Moves the flyers' positions from the grid towards their points on the flight. */
fly:    bsr     find_flyers
        move.w  d0,d7
        add.w   d6,d6
        lea     positions(pc),a0
        adda.w  d6,a0
        move.w  step(pc),d5
        bra.s   3f
1:      andi.w  #FLIGHT_STEPS-1,d5
        moveq   #3,d0
        mulu    d5,d0
        lea     flight(pc),a1
        adda.w  d0,a1
        moveq   #0,d2
        move.b  (a1)+,d2                        /* how far */
        .rept   2                               /* y, then x */
        moveq   #0,d0
        move.b  (a1)+,d0
        moveq   #0,d1
        move.b  (a0),d1
        sub.w   d1,d0
        muls    d2,d0
        asr.w   #FLIGHT_PULL_BITS,d0
        add.b   d0,(a0)+
        .endr
        addi.w  #FLYERS_APART,d5
3:      dbra    d7,1b
        rts

/*
 * Lists each loose bob to be copied or cut. The positions of the copies gather at the start of
 * `positions`: d6 of them so far. d7 is twice the bob's number, and a3 its record.
 */
sort_loose:
        move.w  CANVAS_SETTLED(a4),d6
        moveq   #LOOSE_BYTES,d0
        mulu    d6,d0
        lea     CANVAS_LOOSE(a4),a3
        adda.w  d0,a3
        lea     positions(pc),a1
        move.w  d6,d7
        add.w   d7,d7
        bra.s   4f

1:      move.w  (a1,d7.w),d5
        bsr     overlaps_a_copy
        bcs.s   2f
        move.w  d5,(a0)                         /* a0 is just past the copies */
        addq.w  #1,d6
        bsr.s   clear_unless_covered
        clr.w   LOOSE_WAS_CUT(a3)
        lea     to_copy(pc),a2
        bra.s   3f
2:      bsr     clear_later
        st      LOOSE_WAS_CUT(a3)
        lea     to_cut(pc),a2
3:      bsr.s   draw_later
        addq.l  #LOOSE_BYTES,a3
        addq.w  #2,d7
4:      move.w  d7,d0
        lsr.w   #1,d0
        cmp.w   count(pc),d0
        blo.s   1b
        rts

/* A copy at d5 covers the bob's old image only if that was a copy, and within a margin of it. */
clear_unless_covered:
        tst.w   LOOSE_WAS_CUT(a3)
        bne     clear_later
        move.w  d5,d1
        move.w  LOOSE_POSITION(a3),d2
        .rept   2                               /* x, then y */
        move.b  d1,d0
        sub.b   d2,d0
        bcc.s   1f
        neg.b   d0
1:      cmp.b   margin+1(pc),d0
        bhi     clear_later
        lsr.w   #8,d1
        lsr.w   #8,d2
        .endr
        rts

/* Adds the bob at d5 to the list at a2, and records it. */
draw_later:
        addq.w  #2,(a2)
        adda.w  (a2),a2                         /* its place in LIST_PLACES */
        moveq   #15,d0
        and.w   d5,d0
        ror.w   #4,d0
        move.w  d0,(a2)
        move.w  (a5,d7.w),LIST_IMAGES-LIST_PLACES(a2)

        move.w  d5,d0
        lsr.w   #8,d0
        mulu    #LINE_BYTES,d0
        move.w  #0xF0,d1
        and.w   d5,d1
        lsr.w   #3,d1
        add.w   d1,d0
        add.w   CANVAS_BITMAP(a4),d0
        addq.w  #HIDDEN_BYTES,d0
        move.w  d0,LIST_BASES-LIST_PLACES(a2)
        move.w  d0,LOOSE_ADDRESS(a3)
        move.w  d5,LOOSE_POSITION(a3)
        rts

/*
 * Sets the carry if a bob at d5 is closer than the article's spacing to one of the d6 at a1.
 * If not, leaves a0 past them.
 */
overlaps_a_copy:
        moveq   #BOB_SIZE-1,d1
        sub.w   margin(pc),d1                   /* the furthest down that is too close */
        move.w  d1,d2
        add.w   d2,d2
        addq.w  #1,d2
        lsl.w   #8,d2
        lsl.w   #8,d1
        move.w  d5,d3
        clr.b   d3
        sub.w   d1,d3                           /* too close down: from d3, for d2 */
        movea.l a1,a0
        move.w  d6,d4
        bra.s   2f

1:      move.w  (a0)+,d0
        sub.w   d3,d0
        cmp.w   d2,d0
        dbcs    d4,1b
        bcc.s   4f
        sub.b   d5,d0
        bcc.s   3f
        neg.b   d0
3:      moveq   #BLIT_WORDS*16,d1
        sub.w   margin(pc),d1
        cmp.b   d1,d0
        bcs.s   4f
2:      dbra    d4,1b
        moveq   #0,d0                           /* clears the carry */
4:      rts

positions:
        .space  MAX_BOBS * 2
to_clear:
        .space  LIST_BYTES
to_copy:
        .space  LIST_BYTES
to_cut: .space  LIST_BYTES

/* The position of each offset that a place can hold. */
offset_positions:
        .set    offset, 0
        .rept   (FORMATION_SPARE_HEIGHT + 1) * LINE_BYTES / 2
        .word   (offset / LINE_BYTES) << 8 | (offset % LINE_BYTES * 8 & 0xFF)
        .set    offset, offset + 2
        .endr

/* flight: for each step, how far from the grid towards a point, then that point's y and x. */
        .include "art_flight.i"
