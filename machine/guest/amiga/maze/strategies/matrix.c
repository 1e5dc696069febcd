/*
 * `matrix`: spend time in place of the two collision planes. A bob can only touch what is next to
 * it, so both kinds of test use one scratch area of 3x3 tiles, with the bob in the middle. That is
 * 288 bytes for 81,920, but the area must be filled afresh for every test.
 */
#include "guest/amiga/maze/strategies/strategy.h"

enum {
    MATRIX_TILES = 3,
    MATRIX_ROW_BYTES = 2 * MATRIX_TILES,
    MATRIX_HEIGHT = MATRIX_TILES * TILE,
    MATRIX_BYTES = MATRIX_ROW_BYTES * MATRIX_HEIGHT,

    /* How many places a matrix can have in the map. */
    PLACES_ACROSS = MAP_COLUMNS - MATRIX_TILES + 1,
    PLACES_DOWN = MAP_ROWS - MATRIX_TILES + 1,
};

static bitmap matrix;

static void clear_matrix(void) {
    blitter_clear(matrix.bits, MATRIX_ROW_BYTES, MATRIX_TILES, MATRIX_HEIGHT);
}

void matrix_load(void) {
    matrix = (bitmap){memory_take(READING_COLLISION_BYTES, MATRIX_BYTES), MATRIX_ROW_BYTES};
    clear_matrix();
}

/* ---- Bob against bob: the first goes in the middle tile ---- */

/* A whole tile's worth of mask, even a bullet's, so it replaces the one before. */
static void place_bob(const bob *subject) {
    blitter_prepare_copy(2 * (PLANES - 1), MATRIX_ROW_BYTES - 2);
    custom->bltapt = bobs_mask(subject);
    custom->bltdpt = matrix.bits + TILE * MATRIX_ROW_BYTES + 2;
    custom->bltsize = blitter_size(1, TILE);
    blitter_prepare_tests(&matrix);
}

static void clear_and_place_bob(const bob *subject) {
    clear_matrix();
    place_bob(subject);
}

static bool hits_bob(const bob *placed, const bob *other) {
    bob moved = {TILE + other->x - placed->x, TILE + other->y - placed->y, other->shape};
    return blitter_mask_hits(&moved);
}

/* A matrix that only bobs use stays blank round the middle. One that walls share does not. */
const bob_tester matrix_bob_tester = {.place = place_bob, .hits = hits_bob};
static const bob_tester shared_bob_tester = {.place = clear_and_place_bob, .hits = hits_bob};

/* ---- Bob against wall: nine tile masks, then the test ---- */

/* The column or row before the one that holds the bob's middle, kept inside the map. */
static inline int16_t first_tile(int16_t position, int16_t places) {
    int16_t first = (int16_t)(position - TILE / 2) >> TILE_SHIFT;
    return first < 0 ? 0 : first < places ? first : places - 1;
}

static inline tile_area tiles_round(const bob *subject) {
    return (tile_area){first_tile(subject->x, PLACES_ACROSS), first_tile(subject->y, PLACES_DOWN),
                       MATRIX_TILES, MATRIX_TILES};
}

static inline bool hits_masks(const bob *subject, const tile_area *area, const bitmap *masks) {
    bob moved = {subject->x - area->column * TILE, subject->y - area->row * TILE, subject->shape};
    blitter_prepare_tests(masks);
    return blitter_mask_hits(&moved);
}

static bool hits_wall(const bob *subject) {
    tile_area area = tiles_round(subject);
    tiles_draw_masks(&area, matrix.bits, MATRIX_ROW_BYTES);
    return hits_masks(subject, &area, &matrix);
}

static void load(screen screens[SCREENS]) {
    tiles_load_to_keep();
    planes_take_screens(screens);
    planes_draw_screens(screens);
    matrix_load();
}

const strategy matrix_strategy = {
    .frames_per_picture = 1, /* which it misses when the maze is busy */
    .load = load,
    .draw_background = bobs_erase,
    .hits_wall = hits_wall,
    .bobs = &shared_bob_tester,
};

/* ---- With 1 MiB: a matrix for every place in the map, filled beforehand ---- */

static uint8_t *prepared;

static inline uint8_t *prepared_matrix(const tile_area *area) {
    return prepared + (int16_t)(area->column * PLACES_DOWN + area->row) * MATRIX_BYTES;
}

static bool hits_prepared_wall(const bob *subject) {
    tile_area area = tiles_round(subject);
    return hits_masks(subject, &area, &(bitmap){prepared_matrix(&area), MATRIX_ROW_BYTES});
}

static void load_prepared(screen screens[SCREENS]) {
    load(screens);
    prepared = memory_take_second_half(PLACES_ACROSS * PLACES_DOWN * MATRIX_BYTES);
    tile_area area = {.columns = MATRIX_TILES, .rows = MATRIX_TILES};
    for (area.column = 0; area.column < PLACES_ACROSS; area.column++)
        for (area.row = 0; area.row < PLACES_DOWN; area.row++)
            tiles_draw_masks(&area, prepared_matrix(&area), MATRIX_ROW_BYTES);
}

const strategy matrix_prepared_strategy = {
    .frames_per_picture = 1,
    .load = load_prepared,
    .draw_background = bobs_erase,
    .hits_wall = hits_prepared_wall,
    .bobs = &matrix_bob_tester,
};
