/*
 * The blits that every strategy uses. Each waits for the one before it, and leaves its own running.
 * BLTPRI is on, so a waiting CPU takes no slots from the blitter.
 */
#ifndef MAZE_BLITTER_H
#define MAZE_BLITTER_H

#include "guest/amiga/maze/hardware.h"
#include "guest/amiga/maze/rules/game.h"

/* One bitplane, or several interleaved: then a row is one plane's part of a line. */
typedef struct {
    uint8_t *bits;
    int16_t row_bytes;
} bitmap;

/* In C, gcc would copy the high byte to a register first, and there is a wait for every blit. */
static inline void blitter_wait(void) {
    __asm__ volatile("1: btst %1, %0\n bne.s 1b"
                     :
                     : "m"(custom->dmaconr), "i"(DMAB_BBUSY - 8)
                     : "cc");
}

static inline uint16_t blitter_size(uint16_t words, uint16_t rows) {
    return (uint16_t)(rows << BLTSIZE_HEIGHT_SHIFT | words);
}

static inline int16_t bitmap_word_offset(int16_t x) {
    return (int16_t)(x >> 3 & ~1);
}

/* The word that holds pixel x of a row. */
static inline uint8_t *bitmap_at(const bitmap *map, int16_t x, int16_t row) {
    return map->bits + row * map->row_bytes + bitmap_word_offset(x);
}

/* Sets up plain copies from A to D, which then need only their pointers and size. */
static inline void blitter_prepare_copy(int16_t from_modulo, int16_t to_modulo) {
    blitter_wait();
    custom->bltcon0 = USEA | USED | MINTERM_A;
    custom->bltcon1 = 0;
    custom->bltalwm = UINT16_MAX;
    custom->bltamod = from_modulo;
    custom->bltdmod = to_modulo;
}

void blitter_clear(void *to, int16_t row_bytes, uint16_t words, uint16_t rows);

/* ---- A bob's mask and a single bitplane ---- */

/* CHANNEL_C or CHANNEL_B: the one through which blitter_mask_hits reads the plane. */
extern uint16_t blitter_collision_channel;

/* Sets up any number of collision tests against a plane. No other blit may come between them. */
void blitter_prepare_tests(const bitmap *plane);

/* The collision test, in collide.s. */
bool blitter_mask_hits(const bob *subject);

/* Both overwrite the two words a row that the bob can reach. */
void blitter_put_mask(const bob *subject, const bitmap *plane);
void blitter_remove_mask(const bob *subject, const bitmap *plane);

#endif
