#include "guest/amiga/maze/blitter.h"

#include "guest/amiga/maze/bobs.h"
#include "guest/amiga/maze/interface.h"

_Static_assert(sizeof(bob_shape) == 1 << 8 && SHAPE_BULLET == 50 && BULLET_SIZE == 6 && !CHANNEL_C,
               "collide.s has these too");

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

/* One plane of the mask, shifted to its place; the modulo skips the other planes' copies. */
void blitter_put_mask(const bob *subject, const bitmap *plane) {
    blitter_wait();
    custom->bltcon0 = bobs_shift(subject) | USEA | USED | MINTERM_A;
    custom->bltcon1 = 0;
    custom->bltalwm = 0;
    custom->bltamod = 2 * PLANES - BOB_BLIT_BYTES;
    custom->bltdmod = plane->row_bytes - BOB_BLIT_BYTES;
    custom->bltapt = bobs_mask(subject);
    custom->bltdpt = bitmap_at(plane, subject->x, subject->y);
    custom->bltsize = blitter_size(BOB_BLIT_WORDS, bobs_height(subject));
}

void blitter_remove_mask(const bob *subject, const bitmap *plane) {
    blitter_clear(bitmap_at(plane, subject->x, subject->y), plane->row_bytes, BOB_BLIT_WORDS,
                  bobs_height(subject));
}
