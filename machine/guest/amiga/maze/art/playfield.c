/* The playfield is painted whole, lit from the top left, and export.c finds the tiles in it. */
#include "guest/amiga/maze/art/art.h"

#include <stdlib.h>

enum { CORNER_RADIUS = 6, FACE_HEIGHT = 6, SHADOW_WIDTH = 6, SHADOW_HEIGHT = 5 };

/* The scenery keeps to cold blues, which leaves the warm and bright colours to what moves. */
const uint16_t maze_palette[COLOURS] = {
    [INK_BLACK] = 0x000,       [INK_SHADOW] = 0x112,    [INK_FLOOR] = 0x224,
    [INK_FLOOR_LIGHT] = 0x335, [INK_WALL_DARK] = 0x146, [INK_WALL] = 0x289,
    [INK_WALL_LIGHT] = 0x6DD,  [INK_WHITE] = 0xFFF,     [INK_STEEL] = 0xBBD,
    [INK_STEEL_DARK] = 0x779,  [INK_YELLOW] = 0xFE5,    [INK_ORANGE] = 0xF82,
    [INK_RED] = 0xC23,         [INK_GREEN] = 0x8E3,     [INK_PINK] = 0xF6C,
    [INK_PURPLE] = 0x82A,
};

static bool is_wall_tile(const maze_art *art, int column, int row) {
    return column < 0 || row < 0 || column >= MAP_COLUMNS || row >= MAP_ROWS ||
           art->wall_tiles[row][column];
}

/* A corner that has floor on both sides is rounded. */
static bool shape_wall(const maze_art *art, int x, int y) {
    int column = x / TILE, row = y / TILE;
    if (!is_wall_tile(art, column, row))
        return false;
    int from_middle_x = 2 * (x % TILE) + 1 - TILE, from_middle_y = 2 * (y % TILE) + 1 - TILE;
    if (is_wall_tile(art, column + (from_middle_x < 0 ? -1 : 1), row) ||
        is_wall_tile(art, column, row + (from_middle_y < 0 ? -1 : 1)))
        return true;
    int across = abs(from_middle_x) - (TILE - 2 * CORNER_RADIUS);
    int down = abs(from_middle_y) - (TILE - 2 * CORNER_RADIUS);
    return across < 0 || down < 0 ||
           across * across + down * down <= 4 * CORNER_RADIUS * CORNER_RADIUS;
}

static bool is_wall(const maze_art *art, int x, int y) {
    return x < 0 || y < 0 || x >= PLAYFIELD_WIDTH || y >= PLAYFIELD_HEIGHT || art->walls[y][x];
}

/* The rest of a wall is its front face. */
static bool is_top(const maze_art *art, int x, int y) {
    return is_wall(art, x, y) && is_wall(art, x, y + FACE_HEIGHT);
}

/* Whether the top goes on for `reach` pixels on all sides. */
static bool is_inside_top(const maze_art *art, int x, int y, int reach) {
    int slant = reach * 3 / 4;
    return is_top(art, x - reach, y) && is_top(art, x + reach, y) && is_top(art, x, y - reach) &&
           is_top(art, x, y + reach) && is_top(art, x - slant, y - slant) &&
           is_top(art, x + slant, y - slant) && is_top(art, x - slant, y + slant) &&
           is_top(art, x + slant, y + slant);
}

/* A bevelled edge, and a channel sunk along the middle. */
static maze_ink paint_top(const maze_art *art, int x, int y) {
    enum { RIM = 3 };
    if (!is_top(art, x - 1, y) && !is_top(art, x, y - 1))
        return INK_WHITE;
    if (!is_top(art, x - 1, y) || !is_top(art, x, y - 1))
        return INK_WALL_LIGHT;
    if (!is_top(art, x + 1, y))
        return INK_WALL_DARK;
    if (!is_top(art, x, y + 1))
        return (x + y) % 2 ? INK_WALL_LIGHT : INK_WALL;
    if (!is_inside_top(art, x, y, RIM))
        return INK_WALL;
    if (!is_inside_top(art, x - 1, y, RIM) || !is_inside_top(art, x, y - 1, RIM))
        return INK_SHADOW;

    /* Where walls meet or end there is a lamp. */
    bool is_post = x / TILE % CELL_TILES == 0 && y / TILE % CELL_TILES == 0;
    int across = x % TILE - TILE / 2, down = y % TILE - 5;
    if (is_post && across >= -1 && across <= 1 && down >= -1 && down <= 1)
        return across + down < -1 ? INK_WHITE : across + down < 1 ? INK_WALL_LIGHT : INK_WALL;
    return INK_WALL_DARK;
}

static maze_ink paint_face(const maze_art *art, int x, int y) {
    int height = 1;
    while (is_wall(art, x, y + height))
        height++;
    bool has_light = x / TILE % CELL_TILES == 1 && x % TILE >= 10 && x % TILE < 14;
    if (height == 1)
        return INK_BLACK;
    if (has_light && height == 4)
        return INK_ORANGE;
    if (has_light && height == 3)
        return INK_RED;
    if (x % 8 == 7 || (height == 2 && x % 2))
        return INK_SHADOW;
    return INK_WALL_DARK;
}

static maze_ink paint_plate(int x, int y) {
    if (x == TILE - 1 || y == TILE - 1)
        return INK_SHADOW;
    bool is_rivet = (x == 3 || x == 12) && (y == 3 || y == 12);
    return x == 0 || y == 0 || is_rivet ? INK_FLOOR_LIGHT : INK_FLOOR;
}

static maze_ink paint_grille(int x, int y) {
    if (x < 3 || x > 12 || y < 3 || y > 12)
        return paint_plate(x, y);
    return y % 3 == 0 ? INK_FLOOR_LIGHT : y % 3 == 1 ? INK_BLACK : INK_SHADOW;
}

/* Tread plate, for the strips between cells. */
static maze_ink paint_tread(int x, int y) {
    if (x == TILE - 1 || y == TILE - 1)
        return INK_SHADOW;
    return (x + y) % 4 == 0 && (x - y + TILE) % 4 == 0 && x % 2 ? INK_FLOOR_LIGHT : INK_FLOOR;
}

/* The ring on which the ship starts; INK_NONE outside it. */
static maze_ink paint_pad(int x, int y) {
    int across = 2 * (x - START_COLUMN * CELL - CELL_INSET) + 1 - TILE;
    int down = 2 * (y - START_ROW * CELL - CELL_INSET) + 1 - TILE;
    int square = across * across + down * down;
    if (square > 31 * 31)
        return INK_NONE;
    if (square > 29 * 29)
        return across + down < 0 ? INK_BLACK : INK_FLOOR_LIGHT;
    if (square > 24 * 24 || square < 19 * 19)
        return square < 8 * 8 ? INK_WALL_DARK : INK_SHADOW;
    return abs(across) < 4 || abs(down) < 4 ? INK_SHADOW : INK_WALL;
}

static bool is_in_shadow(const maze_art *art, int x, int y) {
    for (int i = 1; i <= SHADOW_WIDTH; i++)
        if (is_wall(art, x - i, y - i * SHADOW_HEIGHT / SHADOW_WIDTH))
            return true;
    return false;
}

static maze_ink paint_floor(const maze_art *art, int x, int y) {
    int column = x / TILE, row = y / TILE;
    maze_ink ink = paint_pad(x, y);
    if (ink != INK_NONE)
        return ink;
    if (column % CELL_TILES == 0 || row % CELL_TILES == 0)
        ink = paint_tread(x % TILE, y % TILE);
    else if (column % CELL_TILES == 2 && row % CELL_TILES == 2 && (column * 7 + row * 11) % 5 < 2)
        ink = paint_grille(x % TILE, y % TILE);
    else
        ink = paint_plate(x % TILE, y % TILE);
    return ink != INK_BLACK && is_in_shadow(art, x, y) ? ink - 1 : ink;
}

void maze_paint_playfield(maze_art *art) {
    for (int y = 0; y < PLAYFIELD_HEIGHT; y++)
        for (int x = 0; x < PLAYFIELD_WIDTH; x++)
            art->walls[y][x] = shape_wall(art, x, y);
    for (int y = 0; y < PLAYFIELD_HEIGHT; y++)
        for (int x = 0; x < PLAYFIELD_WIDTH; x++)
            art->playfield[y][x] = is_top(art, x, y)  ? paint_top(art, x, y)
                                   : art->walls[y][x] ? paint_face(art, x, y)
                                                      : paint_floor(art, x, y);
}
