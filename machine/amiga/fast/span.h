/*
 * A run of slots in which no register of the bitplanes or Denise changes, done a stage at a time:
 * all its fetches, then all its shifting, then all its colouring.
 */
#ifndef AMIGA_FAST_SPAN_H
#define AMIGA_FAST_SPAN_H

#include "amiga/fast/fast.h"

/* A word may be painted from the last position of a line. */
enum { SPAN_POSITIONS = 2 * AGNUS_ROW + DENISE_WORD, SPAN_ROW_BYTES = AGNUS_ROW };

typedef struct {
    int from, to; /* slots */
    int halves;   /* pixels to a position: 2 in high resolution */
    unsigned views;

    /* The words that each BPL1DAT moves to the buffers, as they are in memory. */
    int arrivals, first_arrival_slot;
    uint8_t rows[OCS_PLANES][SPAN_ROW_BYTES];

    /* What the shifters put out, by position: x from 2 * from + 1 to 2 * to. */
    int shown_from, shown_to;
    int sprites_from, sprites_to; /* `sprites` holds nothing outside these */
    uint8_t planes[2 * SPAN_POSITIONS];
    uint16_t sprites[SPAN_POSITIONS];
} span;

static inline uint16_t span_arrived_word(const span *run, unsigned plane, int arrival) {
    return memory_load_word(run->rows[plane] + 2 * (ptrdiff_t)arrival);
}

static inline int span_first_position(const span *run) {
    return 2 * run->from + 1;
}

/* The pixels from here on are still in Denise's pipeline when the span ends. */
static inline int span_uncoloured_position(const span *run) {
    return 2 * run->to + 1 - DENISE_PIPELINE;
}

void span_fetch(fast_amiga *fast, span *run);
void span_shift(fast_amiga *fast, span *run);
void span_colour(fast_amiga *fast, const span *run);

/* Draws positions `from` to `to` of line `y` as border. */
void span_draw_border(amiga *board, unsigned views, int y, int from, int to);

#endif
