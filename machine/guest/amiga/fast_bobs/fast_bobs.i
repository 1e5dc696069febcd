/* What the demo's files agree on. */
        .include "hardware.i"
        .include "playfield_amiga.i"
        .include "art_constants.i"

        .equ    ZONE_WAITING, 0
        .equ    ZONE_SCROLL, 1
        .equ    ZONE_ERASE, 2
        .equ    ZONE_COPY, 3
        .equ    ZONE_SAVE, 4
        .equ    ZONE_COOKIE_CUT, 5
        .equ    ZONE_PLAN, 6

        .equ    MODE_COPY, 0
        .equ    MODE_COOKIE, 1
        .equ    MODE_RESTORE, 2
        .equ    MODE_MIXED, 3

        .equ    TOP_LINE, 0x3C
        .equ    LEFT_EDGE, 0x91

/*
 * The bobs' bitmaps are interleaved, so one blit covers all their planes. A row has a hidden word
 * at each end: the display fetches the left one for the other playfield's scrolling, and the right
 * one takes a bob's third word at the edge of the screen.
 */
        .equ    HIDDEN_BYTES, 2
        .equ    ROW_BYTES, HIDDEN_BYTES + SCREEN_WIDTH / 8 + HIDDEN_BYTES
        .equ    LINE_BYTES, PLANES * ROW_BYTES
        .equ    BITMAP_BYTES, SCREEN_HEIGHT * LINE_BYTES

        .equ    IMAGE_WORDS, BOB_SIZE / 16
        .equ    IMAGE_LINE_BYTES, PLANES * IMAGE_WORDS * 2
        .equ    IMAGE_BYTES, BOB_SIZE * IMAGE_LINE_BYTES
        .equ    BLIT_WORDS, IMAGE_WORDS + 1     /* one more to shift into */
        .equ    SAVE_BYTES, BOB_SIZE * PLANES * BLIT_WORDS * 2

/*
 * Chip RAM above the program. Bitmaps, masks and images each keep to one bank of 64 KiB, so a blit
 * needs only the low word of each pointer, and an image and its mask have the same low word.
 * Two bitmaps of four planes need a bank each, and start a fetch into it: the display reads early.
 */
        .equ    BANK_BYTES, 0x10000
        .if     AGA
        .equ    BITMAPS, 8 * BANK_BYTES + WIDEST_FETCH / 8
        .equ    BITMAPS_APART, BANK_BYTES
        .equ    MASKS, 10 * BANK_BYTES
        .else
        .equ    BITMAPS, 3 * BANK_BYTES
        .equ    BITMAPS_APART, BITMAP_BYTES
        .equ    MASKS, 4 * BANK_BYTES
        .endif
        .equ    SCRATCH, MASKS + BOB_IMAGES * IMAGE_BYTES
        .equ    IMAGES, MASKS + BANK_BYTES
        .equ    SAVES, IMAGES + BOB_IMAGES * IMAGE_BYTES
        .equ    CANVAS_SAVES_BYTES, MAX_BOBS * SAVE_BYTES

/*
 * A bob is three words, in three arrays:
 *   its place  the shift on top, as BLTCON0 wants it, and below that an offset from its base
 *   its base   the low word of an address in the bitmap
 *   its image  the low word of that address
 */
        .equ    PLACE_SHIFT_BITS, 0xF000
        .equ    PLACES_BYTES, FORMATION_TRACKS * 2      /* of one step of the dance */
        .equ    FORMATION_LAYERS, (MAX_BOBS + FORMATION_TRACKS - 1) / FORMATION_TRACKS

/* What the mixed mode remembers about a loose bob. */
        .struct 0
LOOSE_ADDRESS:          .space 2                /* 0 if it is not in the bitmap */
LOOSE_POSITION:         .space 2
LOOSE_WAS_CUT:          .space 2
LOOSE_BYTES:

/* A canvas is a bitmap and a record of what is in it. */
        .struct 0
CANVAS_OTHER:           .space 4
CANVAS_SAVES:           .space 4
CANVAS_BANK:            .space 2                /* the high word of its address */
CANVAS_BITMAP:          .space 2                /* the low word */
CANVAS_COUNT:           .space 2                /* bobs in it, in the mixed mode */
CANVAS_SETTLED:         .space 2                /* how many, from the first, are not loose */
CANVAS_JUMPS:           .space 2                /* the jumps that the dance had made by then */
CANVAS_PLACES:          .space FORMATION_LAYERS * PLACES_BYTES
CANVAS_BASES:           .space MAX_BOBS * 2
CANVAS_LOOSE:           .space MAX_BOBS * LOOSE_BYTES
CANVAS_BYTES:
        .text

        .equ    MOVE_BYTES, 4                   /* of a Copper instruction */
        .equ    MOVE_VALUE, 2

        .macro  wait_for_blitter
9:      btst    #DMAB_BBUSY-8,DMACONR(a6)
        bne.s   9b
        .endm

/* After this many pictures the dance, its jumps and every band are back at their start. */
        .equ    CYCLE_PICTURES, LANDSCAPE_WIDTH * SUBPIXELS
