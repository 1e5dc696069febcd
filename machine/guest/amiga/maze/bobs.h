/* Drawing the actors as cookie-cut bobs, the same way under every strategy. */
#ifndef MAZE_BOBS_H
#define MAZE_BOBS_H

#include "guest/amiga/maze/screen.h"

/*
 * A shape is a word wide and its blit two, to have room to shift into. A modulo of -2 and a last
 * word mask of 0 make up the blank second word.
 */
enum { BOB_BLIT_WORDS = 2, BOB_BLIT_BYTES = 2 * BOB_BLIT_WORDS };

/* The mask is there once for each plane, so that one blit cuts all four. */
typedef struct {
    uint16_t mask[TILE * PLANES];
    uint16_t image[TILE * PLANES];
} bob_shape;

extern const bob_shape bob_shapes[SHAPES];

static inline uint16_t bobs_height(const bob *subject) {
    return subject->shape < SHAPE_BULLET ? TILE : BULLET_SIZE;
}

static inline const uint16_t *bobs_mask(const bob *subject) {
    return (const void *)((const uint8_t *)bob_shapes +
                          (int16_t)(subject->shape * sizeof(bob_shape)));
}

/* As BLTCON0 and BLTCON1 have it. A rotation by four is quicker than a shift by twelve. */
static inline uint16_t bobs_shift(const bob *subject) {
    uint16_t x = (uint16_t)subject->x;
    uint16_t rotated = (uint16_t)(x >> (16 - BLTCON_SHIFT) | x << BLTCON_SHIFT);
    return rotated & (TILE - 1) << BLTCON_SHIFT;
}

/* Takes memory in which bobs_draw saves what it covers, for bobs_erase to put back. */
void bobs_keep_background(screen *self);

void bobs_draw(screen *self);
void bobs_erase(screen *self);

#endif
