/*
 * The bobs have a playfield to themselves, so there is no background to keep. Each is one plain
 * copy from A to D, and the blank margin round its art wipes out what it left two pictures ago.
 */
        .include "fast_bobs.i"

        .equ    IMAGE_WORDS, BOB_SIZE / 16
        .equ    IMAGE_BYTES, BOB_SIZE * PLANES * IMAGE_WORDS * 2
        .equ    BLIT_WORDS, IMAGE_WORDS + 1     /* one more to shift into */
        .equ    BOB_BLTSIZE, (BOB_SIZE * PLANES) << BLTSIZE_HEIGHT_SHIFT | BLIT_WORDS
        .equ    BITMAP_BLTSIZE, (SCREEN_HEIGHT * PLANES) << BLTSIZE_HEIGHT_SHIFT | ROW_BYTES / 2
        .equ    COPY_BLTCON0, BLTCON0_USEA | BLTCON0_USED | MINTERM_A
        .equ    CLEAR_BLTCON0, BLTCON0_USED | MINTERM_ZERO

/* The formation has an entry for each picture, with a byte of x and a byte of y for each track. */
        .equ    POSITION_BYTES, 2
        .equ    ENTRY_BYTES, FORMATION_TRACKS * POSITION_BYTES

/* An item of bob_list, with each field ready to add to an address. */
        .equ    BOB_BYTES, 6
        .macro  bob track, offset_x, offset_y, phase
        .word   \track * POSITION_BYTES
        .word   HIDDEN_BYTES + \offset_x / 8 + \offset_y * LINE_BYTES
        .word   \phase * 4
        .endm

        .macro  wait_for_blitter
9:      btst    #DMAB_BBUSY-8,DMACONR(a6)
        bne.s   9b
        .endm

/*
 * Reads the first two fields of the bob at a1, and finds it in the formation's entry at a0.
 * With the bitmap in a4 and line_offsets in a5, leaves the bob's address in a3, and its shift, as
 * BLTCON0 wants it, in d0.
 */
        .macro  locate_bob
        movea.w (a1)+,a3
        adda.l  a0,a3
        moveq   #0,d0
        move.b  (a3)+,d0                        /* x */
        moveq   #0,d1
        move.b  (a3),d1                         /* y */
        add.w   d1,d1
        move.w  (a5,d1.w),d1
        ror.l   #4,d0                           /* the word stays below, the shift goes on top */
        add.w   d0,d1
        add.w   d0,d1
        swap    d0
        add.w   (a1)+,d1
        lea     (a4,d1.w),a3
        .endm

        .text
        .global bobs_prepare_buffer, bobs_erase_removed, bobs_draw

/* The only time that a bitmap is cleared. */
bobs_prepare_buffer:
        move.l  #CLEAR_BLTCON0<<16,BLTCON0(a6)  /* and BLTCON1 */
        move.w  #0,BLTDMOD(a6)
        move.l  BUFFER_BITMAP(a5),BLTDPTH(a6)
        move.w  #BITMAP_BLTSIZE,BLTSIZE(a6)
        wait_for_blitter
        rts

/* Draws d6 bobs. */
bobs_draw:
        bsr     advance_picture
        move.l  a0,BUFFER_POSITIONS(a5)
        move.w  d6,BUFFER_COUNT(a5)
        lea     bob_list,a1
        movea.l BUFFER_BITMAP(a5),a4
        move.l  a5,-(sp)
        lea     line_offsets(pc),a5

        /* The images lack the third word: A reads on into the next row, masks it and steps back. */
        move.l  #0xFFFF0000,BLTAFWM(a6)         /* and BLTALWM */
        move.w  #(IMAGE_WORDS-BLIT_WORDS)*2,BLTAMOD(a6)
        move.w  #ROW_BYTES-BLIT_WORDS*2,BLTDMOD(a6)
        move.w  #COPY_BLTCON0,d4
        move.w  #BOB_BLTSIZE,d5
        bra.s   2f

1:      locate_bob
        or.w    d4,d0
        move.w  (a1)+,d2                        /* its phase picks the image */
        wait_for_blitter
        move.w  d0,BLTCON0(a6)
        move.l  (a2,d2.w),BLTAPTH(a6)
        move.l  a3,BLTDPTH(a6)
        move.w  d5,BLTSIZE(a6)
2:      dbra    d6,1b

        movea.l (sp)+,a5
        wait_for_blitter
        rts

/*
 * A bob that is no longer drawn cannot wipe itself out. Clears those past the first d6 from where
 * this buffer last had them; any neighbour that suffers is about to be drawn again.
 */
bobs_erase_removed:
        move.w  BUFFER_COUNT(a5),d7
        sub.w   d6,d7
        bls.s   3f
        moveq   #BOB_BYTES,d0
        mulu    d6,d0
        lea     bob_list,a1
        adda.l  d0,a1
        movea.l BUFFER_POSITIONS(a5),a0
        movea.l BUFFER_BITMAP(a5),a4
        move.l  a5,-(sp)
        lea     line_offsets(pc),a5
        move.w  #CLEAR_BLTCON0,BLTCON0(a6)
        move.w  #ROW_BYTES-BLIT_WORDS*2,BLTDMOD(a6)
        bra.s   2f

1:      locate_bob
        addq.l  #2,a1                           /* its phase */
        wait_for_blitter
        move.l  a3,BLTDPTH(a6)
        move.w  #BOB_BLTSIZE,BLTSIZE(a6)
2:      dbra    d7,1b

        movea.l (sp)+,a5
        wait_for_blitter
3:      rts

/* Returns this picture's entry of the formation in a0 and of the animation in a2, and counts it. */
advance_picture:
        moveq   #0,d0
        move.w  picture(pc),d0
        moveq   #ENTRY_BYTES,d1
        mulu    d0,d1
        lea     formation,a0
        adda.l  d1,a0

        move.l  d0,d1
        divu    #ANIMATION_PICTURES,d1
        swap    d1                              /* the remainder */
        lsl.w   #2,d1
        lea     animation(pc),a2
        adda.w  d1,a2

        addq.w  #1,d0
        cmpi.w  #FORMATION_PICTURES,d0
        blo.s   1f
        moveq   #0,d0
1:      move.w  d0,picture
        rts

        .if     FORMATION_PICTURES % ANIMATION_PICTURES
        .error  "the animation would jump when the formation starts again"
        .endif

picture:
        .word   0

line_offsets:
        .set    line, 0
        .rept   SCREEN_HEIGHT
        .word   line * LINE_BYTES
        .set    line, line + 1
        .endr

/* The image for each picture. It goes round twice, so that adding a bob's phase needs no wrap. */
animation:
        .set    step, 0
        .rept   2 * ANIMATION_PICTURES
        .long   bob_images + step / PICTURES_PER_IMAGE % BOB_IMAGES * IMAGE_BYTES
        .set    step, step + 1
        .endr

/* bob_list, formation and bob_images. */
        .data
        .include "art_bobs.i"
