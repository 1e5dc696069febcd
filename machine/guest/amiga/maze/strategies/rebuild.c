/*
 * `rebuild`: spend time in place of the two whole screens. A screen holds only the tiles under the
 * view, and all of them are drawn again for every picture. That also wipes out the old bobs, so
 * nothing is saved or put back. But it takes most of a frame, and the game runs into a second.
 */
#include "guest/amiga/maze/strategies/strategy.h"

void rebuild_load(screen screens[SCREENS]) {
    tiles_load_to_keep();
    for (screen *each = screens; each < &screens[SCREENS]; each++) {
        /* A bob that spills to the left of the first row needs a word before it. */
        uint8_t *bits = memory_take(READING_SCREEN_BYTES, 2 + SMALL_SCREEN_BYTES);
        each->bitmap = (bitmap){bits + 2, SMALL_ROW_BYTES};
    }
    planes_load_tile_mask();
    planes_load_bob_plane();
}

void rebuild_draw_view(screen *hidden) {
    tile_area area = tiles_round_view();
    hidden->left = area.column * TILE;
    hidden->top = area.row * TILE;
    hidden->wrap = hidden->top + SMALL_HEIGHT;

    /* The last row is seldom in view, and costs 21 blits. */
    if (game.camera_y + VIEW_HEIGHT <= hidden->wrap - TILE)
        area.rows--;
    tiles_draw_images(&area, hidden->bitmap.bits, SMALL_ROW_BYTES);
}

const strategy rebuild_strategy = {
    .frames_per_picture = 2,
    .load = rebuild_load,
    .draw_background = rebuild_draw_view,
    .prepare_walls = planes_prepare_walls,
    .hits_wall = blitter_mask_hits,
    .bobs = &planes_bob_tester,
};
