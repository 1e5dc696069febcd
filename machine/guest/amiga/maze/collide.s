/*
 * The collision test, which every strategy ends in:
 *
 *     bool blitter_mask_hits(const bob *subject);
 *
 * The blitter ANDs one plane of the bob's mask, shifted to its place, with the plane under it. D is
 * off, so nothing is written; but BZERO still says whether every word of the result was zero.
 * A and C take two slots a word, as A alone does. A and B take three.
 *
 * The blit is so short that setting it up costs more than running it. So blitter_prepare_tests has
 * written every register that is the same from one test to the next.
 */
        .include "hardware.i"
        .include "shapes.i"

        .equ    DMAB_BZERO, 13
        .equ    BITMAP_ROW_BYTES, 4
        .equ    BITMAP_BYTES, 6
        .equ    BOB_SIZE, BOB_HEIGHT << BLTSIZE_HEIGHT_SHIFT | BOB_BLIT_WORDS
        .equ    BULLET_SIZE, BULLET_HEIGHT << BLTSIZE_HEIGHT_SHIFT | BOB_BLIT_WORDS

        .text
        .global blitter_mask_hits
blitter_mask_hits:
        movea.l 4(sp),a0
        lea     CUSTOM,a1
        moveq   #0,d0
        move.w  (a0)+,d0                        /* x */
        moveq   #15,d1
        and.w   d0,d1
        sub.w   d1,d0
        ror.w   #4,d1                           /* the shift, where BLTCON0 has it */
        or.w    blitter_test_bltcon0(pc),d1
        move.w  d1,BLTCON0(a1)

        move.w  (a0)+,d1                        /* y */
        mulu    blitter_test_plane+BITMAP_ROW_BYTES(pc),d1
        lsr.w   #3,d0
        add.l   d0,d1
        add.l   blitter_test_plane(pc),d1       /* the word under the bob's corner */
        move.l  d1,BLTCPTH(a1)
        move.l  d1,BLTBPTH(a1)                  /* quicker than asking which of the two is on */

        move.w  (a0),d0                         /* the shape */
        move.w  #BOB_SIZE,d1
        cmpi.w  #SHAPE_BULLET,d0
        blo.s   1f
        move.w  #BULLET_SIZE,d1
1:      lsl.w   #SHAPE_BYTES_SHIFT,d0
        addi.l  #bob_shapes,d0
        move.l  d0,BLTAPTH(a1)
        move.w  d1,BLTSIZE(a1)

/* BBUSY falls just before the last word is counted, so the flag needs a read of its own. */
        moveq   #0,d0
2:      btst    #DMAB_BBUSY-8,DMACONR(a1)
        bne.s   2b
        btst    #DMAB_BZERO-8,DMACONR(a1)
        beq.s   3f
        rts
3:      moveq   #1,d0
        rts

/* blitter_prepare_tests fills these in. */
        .global blitter_test_plane, blitter_test_bltcon0
blitter_test_plane:
        .space  BITMAP_BYTES
blitter_test_bltcon0:
        .space  2
