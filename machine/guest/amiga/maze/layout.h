/* The sizes and numbers that the guest, its art and its tests agree on. */
#ifndef MAZE_LAYOUT_H
#define MAZE_LAYOUT_H

enum {
    PLANES = 4,
    COLOURS = 1 << PLANES,
    TILE = 16, /* pixels each way, which is a word across; a bob is no larger */
    TILE_SHIFT = 4,
    MAP_COLUMNS = 40,
    MAP_ROWS = 32,
    PLAYFIELD_WIDTH = MAP_COLUMNS * TILE,
    PLAYFIELD_HEIGHT = MAP_ROWS * TILE,
    VIEW_WIDTH = 320,
    VIEW_HEIGHT = 194,
};

/* The maze is a grid of cells: two tiles of floor each way, with a tile of wall or floor between.
 */
enum {
    CELL_TILES = 3,
    CELL = CELL_TILES * TILE,
    CELL_COLUMNS = 13,
    CELL_ROWS = 10,
    CELL_INSET = 24, /* to the corner of a bob that stands in the middle of the cell */
    START_COLUMN = 6,
    START_ROW = 4,
};

enum { DIRECTIONS = 8 }; /* clockwise from up */

/* The bobs' images. A hull is the union of a bob's images: turning never puts it inside a wall. */
enum {
    SHIP_LOOKS = 3, /* two flames, then the shield */
    SHIP_SHIELDED = 2,
    ENEMY_KINDS = 3,
    ENEMY_LOOKS = 4,
    BLAST_LOOKS = 6,
    WARP_LOOKS = 4,
    BULLET_LOOKS = 2,
    SPARK_LOOKS = 2,

    SHAPE_SHIP = 0,
    SHAPE_SHIP_HULL = SHAPE_SHIP + DIRECTIONS * SHIP_LOOKS,
    SHAPE_ENEMY,
    SHAPE_ENEMY_HULL = SHAPE_ENEMY + ENEMY_KINDS * ENEMY_LOOKS,
    SHAPE_BLAST = SHAPE_ENEMY_HULL + ENEMY_KINDS,
    SHAPE_WARP = SHAPE_BLAST + BLAST_LOOKS,
    SHAPE_BULLET = SHAPE_WARP + WARP_LOOKS, /* from here on they are BULLET_SIZE each way */
    SHAPE_SPARK = SHAPE_BULLET + BULLET_LOOKS,
    SHAPES = SHAPE_SPARK + SPARK_LOOKS,

    BULLET_SIZE = 6,
};

/* The panel below the view: two planes of backdrop, and one for the text and the radar's dots. */
enum {
    PANEL_GAP = 2,
    PANEL_HEIGHT = 36,
    PANEL_ROW_BYTES = VIEW_WIDTH / 8,
    PANEL_BACKDROP_PLANES = 2,
    PANEL_COLOURS = 8,
    PANEL_TEXT_COLOUR = 5, /* which the Copper changes on every line of the text */

    FIRST_GLYPH = ' ',
    GLYPHS = 'Z' + 1 - FIRST_GLYPH,
    SHIP_GLYPH = '*',
    GLYPH_WIDTH = 8,
    GLYPH_HEIGHT = 10,
    TEXT_TOP = 18,

    SCORE_COLUMN = 2,
    BEST_COLUMN = 10,
    SCORE_DIGITS = 6,
    LIVES_COLUMN = 24,
    LIVES = 3,
    STATUS_COLUMN = 29,
    STATUS_LETTERS = 9,
    RADAR_LEFT = 140, /* a pixel for each tile */
    RADAR_TOP = 2,
};

#endif
