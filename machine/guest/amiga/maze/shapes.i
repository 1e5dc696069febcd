/* The bobs' shapes, for assembly. bobs.c checks these against C's. */
        .equ    PLANES_SHIFT, 2
        .equ    SHAPE_BYTES_SHIFT, 8
        .equ    SHAPE_BULLET, 50
        .equ    BOB_BLIT_WORDS, 2
        .equ    BOB_WIDTH, 16
        .equ    BOB_HEIGHT, 16
        .equ    BULLET_HEIGHT, 6
