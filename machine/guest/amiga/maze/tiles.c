#include "guest/amiga/maze/tiles.h"

#include "guest/amiga/maze/system.h"

typedef struct {
    uint16_t image[TILE][PLANES];
    uint16_t mask[TILE];
} tile;

typedef struct {
    int16_t map[MAP_COLUMNS][MAP_ROWS]; /* each tile's offset in bytes, which saves a multiply */
    tile tiles[];
} level;

/* From rom.ld. The level is in ROM, which stands in for the article's disk. */
extern const uint32_t *const rom_data;

const tile_area tiles_whole_map = {0, 0, MAP_COLUMNS, MAP_ROWS};

static const level *loaded;

void tiles_load(void *to) {
    uint32_t *words = to;
    for (uint32_t i = 0; i < tiles_level_bytes / sizeof *words; i++)
        words[i] = rom_data[i];
    loaded = to;
}

void tiles_load_to_keep(void) {
    tiles_load(memory_take(READING_TILE_BYTES, tiles_level_bytes));
}

static int16_t at_most(int16_t value, int16_t most) {
    return value < most ? value : most;
}

tile_area tiles_round_view(void) {
    return (tile_area){at_most(game.camera_x >> TILE_SHIFT, MAP_COLUMNS - VIEW_COLUMNS),
                       at_most(game.camera_y >> TILE_SHIFT, MAP_ROWS - VIEW_ROWS), VIEW_COLUMNS,
                       VIEW_ROWS};
}

/* Goes down each column, because a blit leaves D pointing at the tile below. */
static void draw(const tile_area *area, const void *first, uint16_t size, uint8_t *to,
                 int16_t row_bytes) {
    const int16_t *column = &loaded->map[area->column][area->row];
    int16_t rows = area->rows;
    blitter_prepare_copy(0, row_bytes - 2);
    for (int16_t left = area->columns; left > 0; left--, column += MAP_ROWS, to += 2) {
        blitter_wait();
        custom->bltdpt = to;
        const int16_t *offset = column, *end = column + rows;
        do {
            const uint8_t *source = (const uint8_t *)first + *offset++;
            blitter_wait();
            custom->bltapt = source;
            custom->bltsize = size;
        } while (offset != end);
    }
}

/* With one tile to a column, `draw` would spend as long on the columns as on the tiles. */
static void draw_row_of_images(const tile_area *area, uint8_t *to, int16_t row_bytes) {
    const uint8_t *first = (const uint8_t *)loaded->tiles[0].image;
    const int16_t *offset = &loaded->map[area->column][area->row];
    blitter_prepare_copy(0, row_bytes - 2);
    for (const uint8_t *end = to + 2 * area->columns; to < end; to += 2, offset += MAP_ROWS) {
        blitter_wait();
        custom->bltapt = first + *offset;
        custom->bltdpt = to;
        custom->bltsize = blitter_size(1, TILE * PLANES);
    }
}

void tiles_draw_images(const tile_area *area, uint8_t *to, int16_t row_bytes) {
    if (area->rows == 1)
        draw_row_of_images(area, to, row_bytes);
    else
        draw(area, loaded->tiles[0].image, blitter_size(1, TILE * PLANES), to, row_bytes);
}

void tiles_draw_masks(const tile_area *area, uint8_t *to, int16_t row_bytes) {
    draw(area, loaded->tiles[0].mask, blitter_size(1, TILE), to, row_bytes);
}
