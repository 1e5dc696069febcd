/* The level: a map, and the tiles that it names, each with a collision mask. */
#ifndef MAZE_TILES_H
#define MAZE_TILES_H

#include "guest/amiga/maze/blitter.h"

/* The most tiles that the view can touch. */
enum { VIEW_COLUMNS = VIEW_WIDTH / TILE + 1, VIEW_ROWS = (VIEW_HEIGHT + 2 * TILE - 2) / TILE };

typedef struct {
    int16_t column, row, columns, rows;
} tile_area;

extern const tile_area tiles_whole_map;

/* The blitter cannot read the level until it is loaded, into this much chip RAM. */
extern const uint32_t tiles_level_bytes;

void tiles_load(void *to);

/* Takes memory for the level, and loads it there. */
void tiles_load_to_keep(void);

/* VIEW_COLUMNS by VIEW_ROWS of the map, with the view inside. */
tile_area tiles_round_view(void);

/* `to` is the place of the area's first tile. Images need PLANES interleaved planes; masks one. */
void tiles_draw_images(const tile_area *area, uint8_t *to, int16_t row_bytes);
void tiles_draw_masks(const tile_area *area, uint8_t *to, int16_t row_bytes);

#endif
