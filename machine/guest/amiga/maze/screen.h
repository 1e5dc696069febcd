/* A screen is one of the two buffers: the Copper shows one while the game draws in the other. */
#ifndef MAZE_SCREEN_H
#define MAZE_SCREEN_H

#include "guest/amiga/maze/blitter.h"
#include "guest/amiga/maze/tiles.h"

enum { SCREENS = 2 };

/* A bob's blit, or half of one that crosses the wrap. pieces.s writes these in order. */
typedef struct {
    uint8_t *place;
    const uint16_t *mask;
    uint16_t shift, size;
} bob_piece;

typedef struct {
    /* Interleaved. Pixel 0 of its first row is pixel `left` of the playfield's line `top`. */
    bitmap bitmap;
    int16_t left, top;
    int16_t wrap;   /* the playfield's line at which the rows start again from the first */
    tile_area held; /* for a strategy that must remember which tiles are there */

    uint8_t *saved; /* what the bobs cover; NULL if the strategy has no need of it */
    bob_piece *pieces_end;
    bob_piece pieces[2 * ACTORS];
} screen;

/* The word that holds a pixel of the playfield, in the first plane. */
static inline uint8_t *screen_at(const screen *self, int16_t x, int16_t y) {
    int16_t line = y - (y < self->wrap ? self->top : self->wrap);
    return bitmap_at(&self->bitmap, x - self->left, line * PLANES);
}

#endif
