/*
 * `compromise`: the author's choice. Walls are tested often, so they keep their plane; bobs seldom
 * come near each other, so they make do with the matrix. And the tiles and the map need no memory
 * of their own: they are loaded into the second screen, and are overwritten once the first is
 * built.
 */
#include "guest/amiga/maze/strategies/strategy.h"

static void load(screen screens[SCREENS]) {
    planes_take_screens(screens);
    tiles_load(screens[1].bitmap.bits);
    planes_load_tile_mask();
    planes_draw_screens(screens); /* last, since its copy is the end of the tiles */
    matrix_load();
}

const strategy compromise_strategy = {
    .frames_per_picture = 1,
    .load = load,
    .draw_background = bobs_erase,
    .prepare_walls = planes_prepare_walls,
    .hits_wall = blitter_mask_hits,
    .bobs = &matrix_bob_tester,
};
