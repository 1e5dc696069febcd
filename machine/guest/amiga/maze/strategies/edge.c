/*
 * `edge`: what the author was missing. The screens are as small as `rebuild`'s, but a tile stays
 * where it was drawn until it leaves the view, and a new tile takes the place of one that has left.
 * So a picture needs at most one new column and one new row: 35 tiles, not 294, and usually none.
 *
 * Down, the screen is a ring: line y of the playfield is in line y mod 224. Where the view meets
 * the end, the Copper points the bitplanes back at the start (display.c), and a bob is cut in two
 * (bobs.c).
 *
 * Across, nothing has to wrap. Column c is simply c words along, even when that is past the end of
 * the row. It then lies in the next row, on top of column c - 22, which is out of view by then. The
 * bitplane pointers slide along with it. This costs a word of memory for each column of the map.
 *
 * Collisions are as in `compromise`.
 */
#include "guest/amiga/maze/strategies/strategy.h"

enum { RING_BYTES = SMALL_SCREEN_BYTES + 2 * MAP_COLUMNS - SMALL_ROW_BYTES };

/* Draws tiles in their places in the ring: first those above the wrap, then those below. */
static void draw_tiles(const screen *ring, tile_area area) {
    int16_t end = area.row + area.rows, wrap = ring->wrap >> TILE_SHIFT;
    for (; area.row < end; area.row += area.rows) {
        area.rows = (area.row < wrap && wrap < end ? wrap : end) - area.row;
        tiles_draw_images(&area, screen_at(ring, area.column * TILE, area.row * TILE),
                          SMALL_ROW_BYTES);
    }
}

/* Finds the turn of the ring in which the first row of tiles lies. */
static void turn_ring(screen *ring, const tile_area *wanted) {
    ring->top = 0;
    while (ring->top + SMALL_HEIGHT <= wanted->row * TILE)
        ring->top += SMALL_HEIGHT;
    ring->wrap = ring->top + SMALL_HEIGHT;
}

/* Narrows a run of columns or rows to those that a run of the same length from `old` lacks. */
static void keep_new(int16_t *first, int16_t *count, int16_t old) {
    int16_t moved = game_magnitude(*first - old);
    if (moved >= *count)
        return;
    if (*first > old)
        *first += *count - moved;
    *count = moved;
}

static void draw_edges(screen *ring) {
    bobs_erase(ring);

    tile_area wanted = tiles_round_view();
    turn_ring(ring, &wanted);
    if (wanted.column != ring->held.column) {
        tile_area columns = wanted;
        keep_new(&columns.column, &columns.columns, ring->held.column);
        draw_tiles(ring, columns);
    }
    if (wanted.row != ring->held.row) {
        tile_area rows = wanted;
        keep_new(&rows.row, &rows.rows, ring->held.row);
        draw_tiles(ring, rows);
    }
    ring->held = wanted;
}

static void load(screen screens[SCREENS]) {
    tiles_load_to_keep();
    for (screen *ring = screens; ring < &screens[SCREENS]; ring++) {
        ring->bitmap = (bitmap){memory_take(READING_SCREEN_BYTES, RING_BYTES), SMALL_ROW_BYTES};
        ring->left = 0;
        ring->held = tiles_round_view();
        turn_ring(ring, &ring->held);
        draw_tiles(ring, ring->held);
        bobs_keep_background(ring);
    }
    planes_load_tile_mask();
    matrix_load();
}

const strategy edge_strategy = {
    .frames_per_picture = 1,
    .load = load,
    .draw_background = draw_edges,
    .hits_wall = planes_hits_wall,
    .bobs = &matrix_bob_tester,
};
