/*
 * The collision test, which every strategy ends in:
 *
 *     bool blitter_mask_hits(const bob *subject, const bitmap *plane);
 *
 * The blitter ANDs one plane of the bob's mask, shifted to its place, with the plane under it. D is
 * off, so nothing is written; but BZERO still says whether every word of the result was zero.
 * A and C take two slots a word, as A alone does. A and B take three.
 */
        .include "hardware.i"

        .equ    DMAB_BZERO, 13
        .equ    MINTERM_A_AND_C, 0xA0
        .equ    MINTERM_A_AND_B, 0xC0

/* blitter.c checks these against C's. */
        .equ    BITMAP_ROW_BYTES, 4
        .equ    SHAPE_BYTES_SHIFT, 8
        .equ    SHAPE_BULLET, 50
        .equ    BOB_BLIT_BYTES, 4
        .equ    MASK_MODULO, 8 - BOB_BLIT_BYTES /* skips the mask's copies for the other planes */
        .equ    BOB_SIZE, 16 << BLTSIZE_HEIGHT_SHIFT | BOB_BLIT_BYTES / 2
        .equ    BULLET_SIZE, 6 << BLTSIZE_HEIGHT_SHIFT | BOB_BLIT_BYTES / 2

        .macro  wait_for_blitter
1:      btst    #DMAB_BBUSY-8,DMACONR(a1)
        bne.s   1b
        .endm

        .text
        .global blitter_mask_hits
blitter_mask_hits:
        movem.l 4(sp),a0-a1
        move.w  (a0)+,d0                        /* x */
        move.w  BITMAP_ROW_BYTES(a1),d1
        move.w  d1,-(sp)
        mulu    (a0)+,d1                        /* y */
        add.l   (a1),d1
        movea.l d1,a1
        moveq   #15,d1
        and.w   d0,d1
        sub.w   d1,d0
        lsr.w   #3,d0
        adda.w  d0,a1
        move.l  a1,d0                           /* the word under the bob's corner */
        ror.w   #4,d1                           /* the shift, where BLTCON0 has it */
        subq.w  #BOB_BLIT_BYTES,(sp)            /* the plane's modulo */

        lea     CUSTOM,a1
        wait_for_blitter
        tst.w   blitter_collision_channel
        bne.s   through_b
        move.l  d0,BLTCPTH(a1)
        move.w  (sp)+,BLTCMOD(a1)
        ori.w   #BLTCON0_USEA|BLTCON0_USEC|MINTERM_A_AND_C,d1

mask_through_a:
        move.w  d1,BLTCON0(a1)
        moveq   #0,d0
        move.w  d0,BLTCON1(a1)
        move.w  d0,BLTALWM(a1)
        move.w  #MASK_MODULO,BLTAMOD(a1)
        move.w  (a0),d0                         /* the shape */
        move.w  #BOB_SIZE,d1
        cmpi.w  #SHAPE_BULLET,d0
        blo.s   2f
        move.w  #BULLET_SIZE,d1
2:      lsl.w   #SHAPE_BYTES_SHIFT,d0
        addi.l  #bob_shapes,d0
        move.l  d0,BLTAPTH(a1)
        move.w  d1,BLTSIZE(a1)

/* BBUSY falls just before the last word is counted, so the flag needs a read of its own. */
        moveq   #0,d0
        wait_for_blitter
        btst    #DMAB_BZERO-8,DMACONR(a1)
        bne.s   3f
        moveq   #1,d0
3:      rts

through_b:
        move.l  d0,BLTBPTH(a1)
        move.w  (sp)+,BLTBMOD(a1)
        ori.w   #BLTCON0_USEA|BLTCON0_USEB|MINTERM_A_AND_B,d1
        bra     mask_through_a
