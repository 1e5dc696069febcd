#include "guest/amiga/maze/blitter.h"

#include "guest/amiga/maze/bobs.h"
#include "guest/amiga/maze/interface.h"

uint16_t blitter_collision_channel;

void blitter_prepare_copy(int16_t from_modulo, int16_t to_modulo) {
    blitter_wait();
    custom->bltcon0 = USEA | USED | MINTERM_A;
    custom->bltcon1 = 0;
    custom->bltalwm = UINT16_MAX;
    custom->bltamod = from_modulo;
    custom->bltdmod = to_modulo;
}

void blitter_clear(void *to, int16_t row_bytes, uint16_t words, uint16_t rows) {
    blitter_wait();
    custom->bltcon0 = USED;
    custom->bltcon1 = 0;
    custom->bltdmod = (int16_t)(row_bytes - 2 * words);
    custom->bltdpt = to;
    custom->bltsize = blitter_size(words, rows);
}

/* Channel A reads one plane of the bob's mask, shifted to its place; the modulo skips the others.
 */
static inline void start_mask_blit(const bob *subject, uint16_t bltcon0) {
    custom->bltcon0 = bobs_shift(subject) | USEA | bltcon0;
    custom->bltcon1 = 0;
    custom->bltalwm = 0;
    custom->bltamod = 2 * PLANES - BOB_BLIT_BYTES;
    custom->bltapt = bob_shapes[subject->shape].mask;
    custom->bltsize = blitter_size(BOB_BLIT_WORDS, bobs_height(subject));
}

/*
 * The collision test. The blitter ANDs the mask with the plane and, with D off, writes nothing; but
 * BZERO still says whether every word of the result was zero. A and C take two slots a word, as A
 * alone does. A and B take three.
 */
bool blitter_mask_hits(const bob *subject, const bitmap *plane) {
    const uint8_t *under = bitmap_at(plane, subject->x, subject->y);
    uint16_t bltcon0;
    blitter_wait();
    if (blitter_collision_channel == CHANNEL_C) {
        custom->bltcpt = under;
        custom->bltcmod = plane->row_bytes - BOB_BLIT_BYTES;
        bltcon0 = USEC | (MINTERM_A & MINTERM_C);
    } else {
        custom->bltbpt = under;
        custom->bltbmod = plane->row_bytes - BOB_BLIT_BYTES;
        bltcon0 = USEB | (MINTERM_A & MINTERM_B);
    }
    start_mask_blit(subject, bltcon0);
    /* BBUSY falls just before the last word is counted, so the flag needs a read of its own. */
    blitter_wait();
    return !(custom->dmaconr & DMAF_BZERO);
}

void blitter_put_mask(const bob *subject, const bitmap *plane) {
    blitter_wait();
    custom->bltdpt = bitmap_at(plane, subject->x, subject->y);
    custom->bltdmod = plane->row_bytes - BOB_BLIT_BYTES;
    start_mask_blit(subject, USED | MINTERM_A);
}

void blitter_remove_mask(const bob *subject, const bitmap *plane) {
    blitter_clear(bitmap_at(plane, subject->x, subject->y), plane->row_bytes, BOB_BLIT_WORDS,
                  bobs_height(subject));
}
