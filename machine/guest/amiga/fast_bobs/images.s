/*
 * Builds the bobs' images and masks in chip RAM from the art in ROM. The blit is always 32x32, so a
 * wider margin means smaller art, as in the article. A mask is stored once for each plane, so that
 * a cookie-cut is one blit too.
 */
        .include "fast_bobs.i"

        .equ    ART_SIZE, BOB_SIZE - 2 * BOB_MARGIN

/* For each of a row's four bytes, a table of the scaled row that each of its values gives. */
        .equ    BYTE_TABLES, SCRATCH
        .equ    BYTE_TABLE_BYTES, 256 * 4

/* Stores the planes of a line, from d0 to d2 and perhaps d4, at a1, and its mask at a2. */
        .macro  store_line
        move.l  d0,(a1)+
        move.l  d1,(a1)+
        move.l  d2,(a1)+
        .if     AGA
        move.l  d4,(a1)+
        or.l    d4,d0
        .endif
        or.l    d1,d0
        or.l    d2,d0
        .rept   PLANES
        move.l  d0,(a2)+
        .endr
        .endm

/* Scales the row at a3 into a register. */
        .macro  scale_row row
        moveq   #0,\row
        lea     BYTE_TABLES,a5
        .rept   4
        moveq   #0,d3
        move.b  (a3)+,d3
        add.w   d3,d3
        add.w   d3,d3
        or.l    (a5,d3.w),\row
        lea     BYTE_TABLE_BYTES(a5),a5
        .endr
        .endm

        .text
        .global images_build

images_build:
        move.w  margin(pc),d0
        cmp.w   built_margin(pc),d0
        beq.s   2f
        move.w  d0,(built_margin).w
        movea.l rom_data,a0
        lea     IMAGES,a1
        lea     MASKS,a2
        cmpi.w  #BOB_MARGIN,d0
        bne.s   scale_images

        move.w  #BOB_IMAGES*BOB_SIZE-1,d7
1:      movem.l (a0)+,d0-d2
        .if     AGA
        move.l  (a0)+,d4
        .endif
        store_line
        dbra    d7,1b
2:      rts

scale_images:
        bsr     choose_samples
        bsr     build_byte_tables
        moveq   #BOB_IMAGES-1,d7
1:      moveq   #0,d6
2:      lea     samples(pc),a3
        moveq   #0,d0
        move.b  (a3,d6.w),d0
        mulu    #IMAGE_LINE_BYTES,d0
        lea     (a0,d0.w),a3
        scale_row d0
        scale_row d1
        scale_row d2
        .if     AGA
        scale_row d4
        .endif
        store_line
        addq.w  #1,d6
        cmpi.w  #BOB_SIZE,d6
        blo     2b
        lea     IMAGE_BYTES(a0),a0
        dbra    d7,1b
        rts

/* Which row or column of the art each one of the image shows. The art's first is blank. */
choose_samples:
        lea     samples(pc),a3
        moveq   #BOB_SIZE,d2
        sub.w   margin(pc),d2
        sub.w   margin(pc),d2                   /* the new size */
        moveq   #0,d1
1:      clr.b   (a3)
        move.w  d1,d0
        sub.w   margin(pc),d0
        cmp.w   d2,d0
        bhs.s   2f
        add.w   d0,d0
        addq.w  #1,d0                           /* the pixel's middle, in halves */
        mulu    #ART_SIZE/2,d0
        divu    d2,d0
        addq.w  #BOB_MARGIN,d0
        move.b  d0,(a3)
2:      addq.l  #1,a3
        addq.w  #1,d1
        cmpi.w  #BOB_SIZE,d1
        blo.s   1b
        rts

/* Each bit of a byte doubles its table: the new half is the old with that column's pixels added. */
build_byte_tables:
        movem.l a0-a2,-(sp)
        lea     BYTE_TABLES,a0
        moveq   #7,d7                           /* the art's column */
1:      movea.l a0,a1
        clr.l   (a1)+
2:      lea     samples(pc),a3
        moveq   #BOB_SIZE-1,d1
3:      add.l   d2,d2
        cmp.b   (a3)+,d7
        bne.s   4f
        addq.l  #1,d2
4:      dbra    d1,3b

        movea.l a0,a2
        move.l  a1,d3
5:      move.l  (a2)+,d0
        or.l    d2,d0
        move.l  d0,(a1)+
        cmpa.l  d3,a2
        blo.s   5b

        moveq   #7,d0
        and.w   d7,d0
        dbeq    d7,2b
        movea.l a1,a0
        addi.w  #15,d7                          /* the last column of the next byte */
        cmpi.w  #BOB_SIZE,d7
        blo.s   1b
        movem.l (sp)+,a0-a2
        rts

built_margin:
        .word   -1
samples:
        .space  BOB_SIZE

/* The art. In an A500's export it lies among the SAVES, so only the first build can read it. */
        .section .rom, "a"
        .include "art_images.i"
