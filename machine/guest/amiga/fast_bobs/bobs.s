/*
 * The four modes, each as a series of the passes in blits.s. A pass takes the number of bobs in d6,
 * and their places, bases and images at a0, a1 and a2. While a picture is drawn, a5 points to the
 * first bob's image.
 */
        .include "fast_bobs.i"

        .text
        .global bobs_lay_out, bobs_draw, bobs_erase_uncovered, bobs_place, bobs_from_first
        .global first_canvas, wipes_due, step, origins

/* Works out each bob's origin, as y << 8 + x, and its base in both bitmaps. */
bobs_lay_out:
        lea     bob_list,a0
        lea     origins(pc),a1
        lea     first_canvas+CANVAS_BASES,a2
        lea     second_canvas+CANVAS_BASES,a3
        moveq   #MAX_BOBS-1,d7
1:      movem.w (a0)+,d0-d2                     /* rows below the middle one; x; y */
        muls    spacing(pc),d0
        add.w   d0,d2
        move.w  d2,d0
        lsl.w   #8,d0
        add.w   d1,d0
        move.w  d0,(a1)+

        mulu    #LINE_BYTES,d2
        asr.w   #3,d1
        add.w   d1,d2
        addi.w  #BITMAPS%BANK_BYTES+HIDDEN_BYTES,d2
        move.w  d2,(a2)+
        addi.w  #BITMAPS_APART%BANK_BYTES,d2
        move.w  d2,(a3)+
        dbra    d7,1b
        rts

bobs_draw:
        tst.w   (wipes_due).w
        beq.s   1f
        bsr     wipe_canvas
1:      bsr     find_step
        move.w  count(pc),d6
        move.w  mode(pc),d0
        beq.s   draw_copies
        cmpi.w  #MODE_RESTORE,d0
        beq.s   draw_and_restore
        blo.s   draw_and_clear
        bra     mixed_draw

/* The technique: there is no background to keep, and each copy's margin erases its old image. */
draw_copies:
        move.w  d6,(copied_reading).w
        clr.w   (cut_reading).w
        bsr     bobs_erase_uncovered
        bsr     bobs_place
        bsr     bobs_from_first
        bra     blit_copies

draw_and_clear:
        move.w  CANVAS_SETTLED(a4),d6
        bsr     bobs_from_first
        bsr     blit_clears
        bsr     bobs_place
        bra.s   cut_all

/* What any playfield would need, if the bobs shared it with the background. */
draw_and_restore:
        move.w  CANVAS_SETTLED(a4),d6
        bsr     bobs_from_first
        bsr     blit_restores
        bsr     bobs_place
        move.w  count(pc),d6
        bsr     bobs_from_first
        bsr     blit_saves

cut_all:
        move.w  count(pc),d6
        move.w  d6,CANVAS_SETTLED(a4)
        move.w  d6,(cut_reading).w
        clr.w   (copied_reading).w
        bsr     bobs_from_first
        bra     blit_cookie_cuts

bobs_from_first:
        lea     CANVAS_PLACES(a4),a0
        lea     CANVAS_BASES(a4),a1
        movea.l a5,a2
        rts

/*
 * The first d6 bobs are about to be copied. Clears the old images that this will not cover: those
 * of removed bobs, or all after a jump. Any neighbour that suffers is drawn again. Keeps d6.
 */
bobs_erase_uncovered:
        move.w  d6,d0                           /* bobs that erase themselves */
        move.w  jumps(pc),d1
        cmp.w   CANVAS_JUMPS(a4),d1
        beq.s   1f
        move.w  d1,CANVAS_JUMPS(a4)
        moveq   #0,d0
1:      move.w  CANVAS_SETTLED(a4),d1
        move.w  d6,CANVAS_SETTLED(a4)
        sub.w   d0,d1
        bls.s   2f
        move.w  d1,d6
        add.w   d0,d0
        bsr     bobs_from_first
        adda.w  d0,a0
        adda.w  d0,a1
        bsr     blit_clears
        move.w  CANVAS_SETTLED(a4),d6
2:      rts

/* Gives the canvas the places of this step. Each layer of bobs has the same ones. Keeps d6. */
bobs_place:
        moveq   #PLACES_BYTES,d0
        mulu    step(pc),d0
        lea     formation,a0
        adda.l  d0,a0
        lea     CANVAS_PLACES(a4),a1
        moveq   #PLACES_BYTES/(7*4)-1,d7
1:      movem.l (a0)+,d0-d5/a2
        movem.l d0-d5/a2,(a1)
        cmpi.w  #FORMATION_TRACKS,(count).w
        bls.s   2f
        movem.l d0-d5/a2,PLACES_BYTES(a1)
        cmpi.w  #2*FORMATION_TRACKS,(count).w
        bls.s   2f
        movem.l d0-d5/a2,2*PLACES_BYTES(a1)
        movem.l d0-d5/a2,3*PLACES_BYTES(a1)
2:      lea     7*4(a1),a1
        dbra    d7,1b
        rts

        .if     (PLACES_BYTES % (7 * 4)) | (FORMATION_LAYERS - 4)
        .error  "bobs_place copies four layers, seven longs at a time"
        .endif

/* Sets `step`, `jumps` and a5 for this picture. */
find_step:
        move.w  picture(pc),d2
        moveq   #0,d1
        tst.w   (jumping).w
        beq.s   1f
        move.w  d2,d1
        divu    #JUMP_PICTURES,d1
        mulu    #JUMP_STEPS,d1
1:      move.w  d1,(jumps).w
        move.w  speed(pc),d0
        mulu    d2,d0
        add.l   d1,d0
        divu    #FORMATION_STEPS,d0
        swap    d0                              /* the remainder */
        move.w  d0,(step).w

        lsr.w   #1,d2                           /* an image lasts two pictures */
        mulu    #BOBS_TO_NEXT_IMAGE,d2
        andi.w  #BOB_IMAGES-1,d2
        add.w   d2,d2
        lea     image_order(pc),a5
        adda.w  d2,a5
        rts

wipe_canvas:
        subq.w  #1,(wipes_due).w
        clr.w   CANVAS_COUNT(a4)
        clr.w   CANVAS_SETTLED(a4)
        lea     CANVAS_LOOSE(a4),a0
        moveq   #MAX_BOBS-1,d0
1:      clr.w   LOOSE_ADDRESS(a0)
        addq.l  #LOOSE_BYTES,a0
        dbra    d0,1b
        moveq   #1,d6
        bra     blit_wipe

wipes_due:
        .word   0
step:   .word   0                               /* of the dance */
jumps:  .word   0                               /* the steps that it has skipped */
origins:
        .space  MAX_BOBS * 2

/*
 * Each bob is IMAGES_APART ahead of the one before, so the images of all of them are a run of this
 * table, and the run that starts BOBS_TO_NEXT_IMAGE later has each bob's next image.
 */
image_order:
        .set    index, 0
        .rept   BOB_IMAGES + MAX_BOBS
        .word   index * IMAGES_APART % BOB_IMAGES * IMAGE_BYTES
        .set    index, index + 1
        .endr

        .equ    BOBS_TO_NEXT_IMAGE, 45
        .if     (BOBS_TO_NEXT_IMAGE * IMAGES_APART % BOB_IMAGES - 1) | (PICTURES_PER_IMAGE - 2)
        .error  "find_step does not follow the animation"
        .endif

        .data
        .macro  canvas other, number
        .long   \other, SAVES + \number * CANVAS_SAVES_BYTES
        .long   BITMAPS + \number * BITMAPS_APART
        .space  CANVAS_BYTES - CANVAS_COUNT
        .endm

first_canvas:
        canvas  second_canvas, 0
second_canvas:
        canvas  first_canvas, 1

/* bob_list and formation. */
        .include "art_formation.i"
