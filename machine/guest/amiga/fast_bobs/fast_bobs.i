/* What the demo's three files agree on. */
        .include "hardware.i"
        .include "playfield_amiga.i"
        .include "art_constants.i"

        .equ    ZONE_WAITING, 0
        .equ    ZONE_SCROLL, 1
        .equ    ZONE_ERASE, 2
        .equ    ZONE_BOBS, 3

/*
 * The bobs' bitmap is interleaved, so one blit covers all three planes. A row has a hidden word at
 * each end: the display fetches the left one for the other playfield's scrolling, and the right
 * one takes a bob's third word at the edge of the screen.
 */
        .equ    HIDDEN_BYTES, 2
        .equ    ROW_BYTES, HIDDEN_BYTES + SCREEN_WIDTH / 8 + HIDDEN_BYTES
        .equ    LINE_BYTES, PLANES * ROW_BYTES
        .equ    BITMAP_BYTES, SCREEN_HEIGHT * LINE_BYTES

/* One of the two buffers. Everywhere, a5 points to the one that is being drawn. */
        .struct 0
BUFFER_OTHER:           .space 4
BUFFER_BITMAP:          .space 4
BUFFER_COPPER_LIST:     .space 4
BUFFER_POSITIONS:       .space 4        /* the formation's entry that its bobs were drawn from */
BUFFER_COUNT:           .space 2        /* how many bobs it holds */
        .text
