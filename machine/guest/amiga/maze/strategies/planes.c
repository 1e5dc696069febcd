/*
 * `planes`: spend memory on everything. Both screens hold the whole playfield, so scrolling only
 * moves the bitplane pointers. A ninth plane of that size has a set bit wherever there is wall, and
 * a tenth is blank, for testing bobs against each other. Each test is one blit.
 */
#include "guest/amiga/maze/strategies/strategy.h"

enum {
    ROW_BYTES = PLAYFIELD_WIDTH / 8,
    ROW_WORDS = ROW_BYTES / 2,
    PLANE_BYTES = ROW_BYTES * PLAYFIELD_HEIGHT,
};

static bitmap tile_mask, bob_plane;

/* ---- Two whole screens ---- */

void planes_take_screens(screen screens[SCREENS]) {
    for (screen *each = screens; each < &screens[SCREENS]; each++) {
        each->bitmap = (bitmap){memory_take(READING_SCREEN_BYTES, PLANES * PLANE_BYTES), ROW_BYTES};
        each->left = each->top = 0;
        each->wrap = PLAYFIELD_HEIGHT;
        bobs_keep_background(each);
    }
}

/* Builds the first from tiles, then copies it to the second, a plane's worth of rows at a time. */
void planes_draw_screens(screen screens[SCREENS]) {
    tiles_draw_images(&tiles_whole_map, screens[0].bitmap.bits, ROW_BYTES);
    blitter_prepare_copy(0, 0);
    custom->bltapt = screens[0].bitmap.bits;
    custom->bltdpt = screens[1].bitmap.bits;
    for (int i = 0; i < PLANES; i++) {
        blitter_wait();
        custom->bltsize = blitter_size(ROW_WORDS, PLAYFIELD_HEIGHT);
    }
}

/* ---- The tile-mask plane ---- */

void planes_load_tile_mask(void) {
    tile_mask = (bitmap){memory_take(READING_COLLISION_BYTES, PLANE_BYTES), ROW_BYTES};
    tiles_draw_masks(&tiles_whole_map, tile_mask.bits, ROW_BYTES);
}

void planes_prepare_walls(void) {
    blitter_prepare_tests(&tile_mask);
}

/* ---- The bob plane ---- */

void planes_load_bob_plane(void) {
    bob_plane = (bitmap){memory_take(READING_COLLISION_BYTES, PLANE_BYTES), ROW_BYTES};
    blitter_clear(bob_plane.bits, ROW_BYTES, ROW_WORDS, PLAYFIELD_HEIGHT);
}

static void place_bob(const bob *subject) {
    blitter_put_mask(subject, &bob_plane);
    blitter_prepare_tests(&bob_plane);
}

static bool hits_bob(const bob *placed, const bob *other) {
    (void)placed;
    return blitter_mask_hits(other);
}

static void remove_bob(const bob *subject) {
    blitter_remove_mask(subject, &bob_plane);
}

const bob_tester planes_bob_tester = {place_bob, hits_bob, remove_bob};

/* ---- The strategy ---- */

static void load(screen screens[SCREENS]) {
    tiles_load_to_keep();
    planes_take_screens(screens);
    planes_draw_screens(screens);
    planes_load_tile_mask();
    planes_load_bob_plane();
}

const strategy planes_strategy = {
    .frames_per_picture = 1,
    .load = load,
    .draw_background = bobs_erase,
    .prepare_walls = planes_prepare_walls,
    .hits_wall = blitter_mask_hits,
    .bobs = &planes_bob_tester,
};
