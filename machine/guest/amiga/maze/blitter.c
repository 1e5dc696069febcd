#include "guest/amiga/maze/blitter.h"

#include "guest/amiga/maze/bobs.h"
#include "guest/amiga/maze/interface.h"

enum {
    A_AND_B = USEA | USEB | (MINTERM_A & MINTERM_B),
    A_AND_C = USEA | USEC | (MINTERM_A & MINTERM_C),
    MASK_MODULO = 2 * PLANES - BOB_BLIT_BYTES, /* skips the mask's copies for the other planes */
};

uint16_t blitter_collision_channel;

/* In collide.s. */
extern bitmap blitter_test_plane;
extern uint16_t blitter_test_bltcon0;

void blitter_clear(void *to, int16_t row_bytes, uint16_t words, uint16_t rows) {
    blitter_wait();
    custom->bltcon0 = USED;
    custom->bltcon1 = 0;
    custom->bltdmod = (int16_t)(row_bytes - 2 * words);
    custom->bltdpt = to;
    custom->bltsize = blitter_size(words, rows);
}

void blitter_prepare_tests(const bitmap *plane) {
    int16_t modulo = plane->row_bytes - BOB_BLIT_BYTES;
    blitter_test_plane = *plane;
    blitter_test_bltcon0 = blitter_collision_channel == CHANNEL_C ? A_AND_C : A_AND_B;
    blitter_wait();
    custom->bltcon1 = 0;
    custom->bltalwm = 0;
    custom->bltamod = MASK_MODULO;
    custom->bltbmod = modulo;
    custom->bltcmod = modulo;
}

/* One plane of the mask, shifted to its place. */
void blitter_put_mask(const bob *subject, const bitmap *plane) {
    blitter_wait();
    custom->bltcon0 = bobs_shift(subject) | USEA | USED | MINTERM_A;
    custom->bltcon1 = 0;
    custom->bltalwm = 0;
    custom->bltamod = MASK_MODULO;
    custom->bltdmod = plane->row_bytes - BOB_BLIT_BYTES;
    custom->bltapt = bobs_mask(subject);
    custom->bltdpt = bitmap_at(plane, subject->x, subject->y);
    custom->bltsize = blitter_size(BOB_BLIT_WORDS, bobs_height(subject));
}

void blitter_remove_mask(const bob *subject, const bitmap *plane) {
    blitter_clear(bitmap_at(plane, subject->x, subject->y), plane->row_bytes, BOB_BLIT_WORDS,
                  bobs_height(subject));
}
