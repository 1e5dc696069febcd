#include "guest/amiga/maze/bobs.h"

#include "guest/amiga/maze/system.h"

#include <stddef.h>

_Static_assert(PLANES == 1 << 2 && sizeof(bob_shape) == 1 << 8 && SHAPE_BULLET == 50 &&
                   BOB_BLIT_WORDS == 2 && TILE == 16 && BULLET_SIZE == 6,
               "shapes.i has these too");
_Static_assert(offsetof(game_state, actors) == 26 && sizeof(actor) == 16 && ACTORS == 23 &&
                   VIEW_WIDTH == 320 && GONE == 0,
               "pieces.s has these too");

enum {
    COOKIE_CUT = USEA | USEB | USEC | USED | (MINTERM_A & MINTERM_B) | (~MINTERM_A & MINTERM_C)
};
enum { SAVED_BYTES = ((ENEMIES + 1) * TILE + BULLETS * BULLET_SIZE) * PLANES * BOB_BLIT_BYTES };

void bobs_keep_background(screen *self) {
    self->saved = memory_take(READING_BOB_BYTES, SAVED_BYTES);
    self->pieces_end = self->pieces;
}

typedef struct {
    /* Where the playfield's corner would be, for the lines above the wrap and for those below. */
    uint8_t *above, *below;
    int16_t left; /* the least x at which a bob shows */
    int16_t wrap, line_bytes;
    int16_t top, bottom; /* the view's first line, and the one after its last */
} bob_window;

/* In pieces.s. */
bob_piece *bobs_list_pieces(const bob_window *window, bob_piece *first);

static void list_pieces(screen *self) {
    int16_t line_bytes = self->bitmap.row_bytes * PLANES;
    uint8_t *corner = self->bitmap.bits - bitmap_word_offset(self->left);
    bob_window window = {.above = corner - self->top * line_bytes,
                         .below = corner - self->wrap * line_bytes,
                         .left = game.camera_x - (TILE - 1),
                         .top = game.camera_y,
                         .bottom = game.camera_y + VIEW_HEIGHT,
                         .wrap = self->wrap,
                         .line_bytes = line_bytes};
    self->pieces_end = bobs_list_pieces(&window, self->pieces);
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
