/*
 * `edge`: what the author was missing. The screens are nearly as small as `rebuild`'s, but a tile
 * stays where it was drawn until a new one needs its place. So a picture needs at most one new
 * column or one new row: 22 tiles, not 294, and usually none.
 *
 * Down, the screen is a ring: line y of the playfield is in line y mod 240. Where the view meets
 * the end, the Copper points the bitplanes back at the start (display.c), and a bob is cut in two
 * (bobs.c).
 *
 * Across, nothing has to wrap. Column c is simply c words along, even when that is past the end of
 * the row. It then lies in the next row, on top of column c - 22, which is out of view by then. The
 * bitplane pointers slide along with it. This costs a word of memory for each column of the map.
 *
 * A screen has a column and a row more than the view can touch, so that the two need never be drawn
 * in one picture. A column is drawn at the last moment, and then none is needed the next time. A
 * row is drawn early, so it can wait until then.
 *
 * Collisions are as in `compromise`.
 */
#include "guest/amiga/maze/strategies/strategy.h"

enum {
    RING_COLUMNS = SMALL_ROW_BYTES / 2,
    RING_ROWS = VIEW_ROWS + 1,
    RING_HEIGHT = RING_ROWS * TILE,
    RING_BYTES = SMALL_ROW_BYTES * PLANES * RING_HEIGHT + 2 * (MAP_COLUMNS - RING_COLUMNS),
};

_Static_assert(CAMERA_SPEED <= TILE / 2 / SCREENS, "no screen needs a column twice running");

/* Finds the turn of the ring in which a line of the playfield lies. */
static void turn_ring(screen *ring, int16_t line) {
    int16_t wrap = RING_HEIGHT;
    while (wrap <= line)
        wrap += RING_HEIGHT;
    ring->top = wrap - RING_HEIGHT;
    ring->wrap = wrap;
}

/* Draws tiles in their places in the ring: first those above the wrap, then those below. */
static void draw_tiles(screen *ring, tile_area area) {
    for (int16_t end = area.row + area.rows; area.row < end; area.row += area.rows) {
        turn_ring(ring, area.row * TILE);
        int16_t wrap = ring->wrap >> TILE_SHIFT;
        area.rows = (wrap < end ? wrap : end) - area.row;
        tiles_draw_images(&area, screen_at(ring, area.column * TILE, area.row * TILE),
                          SMALL_ROW_BYTES);
    }
}

/* The first column that is nearest to `held`, of those that leave the whole view in the ring. */
static int16_t first_column(int16_t held) {
    int16_t last_in_view = (game.camera_x + VIEW_WIDTH - 1) >> TILE_SHIFT;
    return game_clamp(held, last_in_view - (RING_COLUMNS - 1), game.camera_x >> TILE_SHIFT);
}

/* The first row that leaves about a tile to spare both above the view and below it. */
static int16_t first_row(void) {
    return game_clamp((game.camera_y >> TILE_SHIFT) - 1, 0, MAP_ROWS - RING_ROWS);
}

static bool rows_cover_view(const tile_area *held) {
    return (uint16_t)(game.camera_y - held->row * TILE) <= RING_HEIGHT - VIEW_HEIGHT;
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

    tile_area wanted = ring->held;
    wanted.column = first_column(ring->held.column);
    if (wanted.column == ring->held.column || !rows_cover_view(&ring->held))
        wanted.row = first_row();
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
    turn_ring(ring, game.camera_y);
}

static void load(screen screens[SCREENS]) {
    tiles_load_to_keep();
    for (screen *ring = screens; ring < &screens[SCREENS]; ring++) {
        ring->bitmap = (bitmap){memory_take(READING_SCREEN_BYTES, RING_BYTES), SMALL_ROW_BYTES};
        ring->left = 0;
        ring->held = (tile_area){first_column(0), first_row(), RING_COLUMNS, RING_ROWS};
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
    .prepare_walls = planes_prepare_walls,
    .hits_wall = blitter_mask_hits,
    .bobs = &matrix_bob_tester,
};
