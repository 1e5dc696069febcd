#include "guest/amiga/maze/bobs.h"

#include "guest/amiga/maze/system.h"

enum { SAVED_BYTES = ((ENEMIES + 1) * TILE + BULLETS * BULLET_SIZE) * PLANES * BOB_BLIT_BYTES };

void bobs_keep_background(screen *self) {
    self->saved = memory_take(READING_BOB_BYTES, SAVED_BYTES);
    self->pieces_end = self->pieces;
}

/* The part of a bob from the playfield's line `top` to the one before `bottom`. */
static inline void cut(bob_piece *piece, const screen *self, const bob *subject, int16_t top,
                       int16_t bottom) {
    piece->place = screen_at(self, subject->x, top);
    piece->mask = &bob_shapes[subject->shape].mask[(int16_t)((top - subject->y) * PLANES)];
    piece->shift = bobs_shift(subject);
    piece->size = blitter_size(BOB_BLIT_WORDS, (bottom - top) * PLANES);
}

/* Clips to the view above and below. To the sides, every screen has a hidden word to spill into. */
static void list_pieces(screen *self) {
    int16_t left = game.camera_x - (TILE - 1);
    int16_t view_top = game.camera_y, view_bottom = view_top + VIEW_HEIGHT;
    bob_piece *piece = self->pieces;
    for (const actor *each = game.actors; each < &game.actors[ACTORS]; each++) {
        const bob *subject = &each->bob;
        if (each->state == GONE || (uint16_t)(subject->x - left) >= VIEW_WIDTH + TILE - 1)
            continue;
        int16_t top = subject->y, bottom = top + bobs_height(subject);
        if (top < view_top)
            top = view_top;
        if (bottom > view_bottom)
            bottom = view_bottom;
        if (top >= bottom)
            continue;
        if (top < self->wrap && bottom > self->wrap) {
            cut(piece++, self, subject, top, self->wrap);
            top = self->wrap;
        }
        cut(piece++, self, subject, top, bottom);
    }
    self->pieces_end = piece;
}

/* All are saved before any is drawn, so they can be put back in any order. D runs on by itself. */
static void save_background(const screen *self) {
    blitter_prepare_copy(self->bitmap.row_bytes - BOB_BLIT_BYTES, 0);
    custom->bltdpt = self->saved;
    for (const bob_piece *piece = self->pieces, *end = self->pieces_end; piece < end; piece++) {
        blitter_wait();
        custom->bltapt = piece->place;
        custom->bltsize = piece->size;
    }
}

void bobs_draw(screen *self) {
    list_pieces(self);
    if (self->saved)
        save_background(self);

    blitter_wait();
    custom->bltalwm = 0;
    custom->bltamod = 2 - BOB_BLIT_BYTES;
    custom->bltbmod = 2 - BOB_BLIT_BYTES;
    custom->bltcmod = self->bitmap.row_bytes - BOB_BLIT_BYTES;
    custom->bltdmod = self->bitmap.row_bytes - BOB_BLIT_BYTES;
    for (const bob_piece *piece = self->pieces, *end = self->pieces_end; piece < end; piece++) {
        blitter_wait();
        custom->bltcon0 = piece->shift | USEA | USEB | USEC | USED | (MINTERM_A & MINTERM_B) |
                          (~MINTERM_A & MINTERM_C);
        custom->bltcon1 = piece->shift;
        custom->bltapt = piece->mask;
        custom->bltbpt = piece->mask + TILE * PLANES; /* the same line of the image */
        custom->bltcpt = piece->place;
        custom->bltdpt = piece->place;
        custom->bltsize = piece->size;
    }
}

void bobs_erase(screen *self) {
    blitter_prepare_copy(0, self->bitmap.row_bytes - BOB_BLIT_BYTES);
    custom->bltapt = self->saved;
    for (const bob_piece *piece = self->pieces, *end = self->pieces_end; piece < end; piece++) {
        blitter_wait();
        custom->bltdpt = piece->place;
        custom->bltsize = piece->size;
    }
}
