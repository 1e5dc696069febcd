/* The maze's art, a byte a pixel. export.c packs it for the guest, and the tests draw from it. */
#ifndef MAZE_ART_ART_H
#define MAZE_ART_ART_H

#include "guest/amiga/maze/layout.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    INK_BLACK,
    INK_SHADOW,
    INK_FLOOR,
    INK_FLOOR_LIGHT,
    INK_WALL_DARK,
    INK_WALL,
    INK_WALL_LIGHT,
    INK_WHITE,
    INK_STEEL,
    INK_STEEL_DARK,
    INK_YELLOW,
    INK_ORANGE,
    INK_RED,
    INK_GREEN,
    INK_PINK,
    INK_PURPLE,
    INK_NONE, /* outside a bob's mask */
} maze_ink;

typedef struct {
    bool wall_tiles[MAP_ROWS][MAP_COLUMNS];
    bool walls[PLAYFIELD_HEIGHT][PLAYFIELD_WIDTH];
    uint8_t playfield[PLAYFIELD_HEIGHT][PLAYFIELD_WIDTH];
    uint8_t shapes[SHAPES][TILE][TILE];
    uint8_t backdrop[PANEL_HEIGHT][VIEW_WIDTH];
    bool font[GLYPHS][GLYPH_HEIGHT][GLYPH_WIDTH];
} maze_art;

/* As $RGB. */
extern const uint16_t maze_palette[COLOURS];
extern const uint16_t maze_panel_palette[PANEL_COLOURS];
extern const uint16_t maze_text_colours[GLYPH_HEIGHT];

/* The last two need the plan. */
void maze_plan_walls(maze_art *art);
void maze_paint_shapes(maze_art *art);
void maze_paint_playfield(maze_art *art);
void maze_paint_panel(maze_art *art);

static inline void maze_paint(maze_art *art) {
    maze_plan_walls(art);
    maze_paint_shapes(art);
    maze_paint_playfield(art);
    maze_paint_panel(art);
}

#endif
