#include "guest/amiga/maze/bobs.h"

#include "guest/amiga/maze/system.h"

enum {
    COOKIE_CUT = USEA | USEB | USEC | USED | (MINTERM_A & MINTERM_B) | (~MINTERM_A & MINTERM_C)
};
enum { SAVED_BYTES = ((ENEMIES + 1) * TILE + BULLETS * BULLET_SIZE) * PLANES * BOB_BLIT_BYTES };

void bobs_keep_background(screen *self) {
    self->saved = memory_take(READING_BOB_BYTES, SAVED_BYTES);
    self->pieces_end = self->pieces;
}

/* The part of a bob from the playfield's line `top` to the one before `bottom`. */
static inline void cut(bob_piece *piece, const screen *self, const bob *subject, int16_t top,
                       int16_t bottom) {
    piece->place = screen_at(self, subject->x, top);
    piece->mask = bobs_mask(subject) + (int16_t)((top - subject->y) * PLANES);
    piece->shift = bobs_shift(subject);
    piece->size = blitter_size(BOB_BLIT_WORDS, (int16_t)(bottom - top) * PLANES);
}

/* A bob that crosses the top or bottom of the view is clipped; one that crosses the wrap is split.
 */
__attribute__((noinline)) static bob_piece *cut_awkward(bob_piece *piece, const screen *self,
                                                        const bob *subject) {
    int16_t top = subject->y, bottom = top + bobs_height(subject);
    if (top < game.camera_y)
        top = game.camera_y;
    if (bottom > game.camera_y + VIEW_HEIGHT)
        bottom = game.camera_y + VIEW_HEIGHT;
    if (top < self->wrap && bottom > self->wrap) {
        cut(piece++, self, subject, top, self->wrap);
        top = self->wrap;
    }
    if (top < bottom)
        cut(piece++, self, subject, top, bottom);
    return piece;
}

/* Whether `value` is one of the `count` from `first` on. */
static inline bool is_among(int16_t value, int16_t first, uint16_t count) {
    return (uint16_t)(value - first) < count;
}

/* Nothing is clipped to the sides: every screen has a hidden word there for bobs to spill into. */
__attribute__((noinline)) static void list_pieces(screen *self) {
    int16_t left = game.camera_x - (TILE - 1), top = game.camera_y, wrap = self->wrap;
    int16_t line_bytes = self->bitmap.row_bytes * PLANES;
    /* Where the playfield's corner would be, for the lines above the wrap and for those below. */
    uint8_t *above = screen_at(self, 0, 0);
    uint8_t *below = screen_at(self, 0, wrap) - wrap * line_bytes;

    bob_piece *piece = self->pieces;
    for (const actor *each = game.actors; each < &game.actors[ACTORS]; each++) {
        const bob *subject = &each->bob;
        int16_t x = subject->x, y = subject->y;
        if (!is_among(x, left, VIEW_WIDTH + TILE - 1) || each->state == GONE)
            continue;
        if (is_among(y, top, VIEW_HEIGHT - TILE + 1) && !is_among(wrap, y, TILE)) {
            piece->place = (y < wrap ? above : below) + y * line_bytes + bitmap_word_offset(x);
            piece->mask = bobs_mask(subject);
            piece->shift = bobs_shift(subject);
            piece->size = blitter_size(BOB_BLIT_WORDS, bobs_height(subject) * PLANES);
            piece++;
        } else if (is_among(y + TILE, top, VIEW_HEIGHT + TILE)) {
            piece = cut_awkward(piece, self, subject);
        }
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
        uint8_t *place = piece->place;
        const uint16_t *mask = piece->mask;
        uint16_t shift = piece->shift;
        blitter_wait();
        custom->bltcon0 = shift | COOKIE_CUT;
        custom->bltcon1 = shift;
        custom->bltapt = mask;
        custom->bltbpt = mask + TILE * PLANES; /* the same line of the image */
        custom->bltcpt = place;
        custom->bltdpt = place;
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
