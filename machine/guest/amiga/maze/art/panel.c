/* The panel's backdrop and its letters. */
#include "guest/amiga/maze/art/art.h"

#include <string.h>

enum { PANEL_BLACK, PANEL_WELL, PANEL_PLATE, PANEL_BRIGHT };
enum { SMALL_WIDTH = 5, SMALL_HEIGHT = 7, LABEL_TOP = 5, WELL_MARGIN = 3 };

/* The text plane adds 4: it is a dot over the radar's black and plate, and text over a well. */
const uint16_t maze_panel_palette[PANEL_COLOURS] = {0x000, 0x112, 0x146, 0x6DD,
                                                    0xFE5, 0xFFF, 0xFE5, 0xFFF};
const uint16_t maze_text_colours[GLYPH_HEIGHT] = {0xFFF, 0xFFC, 0xFF8, 0xFE5, 0xFD4,
                                                  0xFB3, 0xF92, 0xF82, 0xE62, 0xC43};

/* Five bits a row. */
static const uint8_t small_font['Z' + 1][SMALL_HEIGHT] = {
    ['0'] = {14, 17, 17, 17, 17, 17, 14}, ['1'] = {4, 12, 4, 4, 4, 4, 14},
    ['2'] = {30, 1, 1, 14, 16, 16, 31},   ['3'] = {30, 1, 1, 14, 1, 1, 30},
    ['4'] = {17, 17, 17, 15, 1, 1, 1},    ['5'] = {31, 16, 16, 30, 1, 1, 30},
    ['6'] = {14, 16, 16, 30, 17, 17, 14}, ['7'] = {31, 1, 1, 2, 4, 4, 4},
    ['8'] = {14, 17, 17, 14, 17, 17, 14}, ['9'] = {14, 17, 17, 15, 1, 1, 14},
    ['A'] = {14, 17, 17, 31, 17, 17, 17}, ['B'] = {30, 17, 17, 30, 17, 17, 30},
    ['C'] = {15, 16, 16, 16, 16, 16, 15}, ['E'] = {31, 16, 16, 30, 16, 16, 31},
    ['G'] = {15, 16, 16, 19, 17, 17, 15}, ['H'] = {17, 17, 17, 31, 17, 17, 17},
    ['I'] = {14, 4, 4, 4, 4, 4, 14},      ['L'] = {16, 16, 16, 16, 16, 16, 31},
    ['M'] = {17, 27, 21, 17, 17, 17, 17}, ['O'] = {14, 17, 17, 17, 17, 17, 14},
    ['P'] = {30, 17, 17, 30, 16, 16, 16}, ['R'] = {30, 17, 17, 30, 17, 17, 17},
    ['S'] = {15, 16, 16, 14, 1, 1, 30},   ['T'] = {31, 4, 4, 4, 4, 4, 4},
    ['U'] = {17, 17, 17, 17, 17, 17, 14}, ['V'] = {17, 17, 17, 17, 17, 10, 4},
    ['Y'] = {17, 17, 17, 14, 4, 4, 4},
};

static const uint8_t ship_glyph[GLYPH_HEIGHT] = {0x10, 0x10, 0x38, 0x28, 0xAA,
                                                 0xBA, 0xFE, 0xFE, 0x92, 0x10};

static bool small_pixel(int letter, int x, int y) {
    return x >= 0 && x < SMALL_WIDTH && small_font[letter][y] >> (SMALL_WIDTH - 1 - x) & 1;
}

/* The large letters are the small ones, stretched and made bold. */
static void paint_font(maze_art *art) {
    static const int rows[GLYPH_HEIGHT] = {0, 0, 1, 2, 3, 3, 4, 5, 6, 6};
    static const int columns[GLYPH_WIDTH][2] = {{0, 0}, {0, 1}, {1, 1}, {2, 2},
                                                {3, 3}, {3, 4}, {4, 4}, {5, 5}};
    for (int glyph = 0; glyph < GLYPHS; glyph++) {
        int letter = FIRST_GLYPH + glyph;
        for (int y = 0; y < GLYPH_HEIGHT; y++)
            for (int x = 0; x < GLYPH_WIDTH; x++)
                art->font[glyph][y][x] = letter == SHIP_GLYPH
                                             ? ship_glyph[y] >> (GLYPH_WIDTH - 1 - x) & 1
                                             : small_pixel(letter, columns[x][0], rows[y]) ||
                                                   small_pixel(letter, columns[x][1], rows[y]);
    }
}

static void fill(maze_art *art, int left, int top, int width, int height, int ink) {
    for (int y = top; y < top + height; y++)
        memset(&art->backdrop[y][left], ink, (size_t)width);
}

static void paint_label(maze_art *art, int left, int top, const char *label, int ink) {
    for (; *label; label++, left += SMALL_WIDTH + 1)
        for (int y = 0; y < SMALL_HEIGHT; y++)
            for (int x = 0; x < SMALL_WIDTH; x++)
                if (small_pixel(*label, x, y))
                    art->backdrop[top + y][left + x] = (uint8_t)ink;
}

static void paint_field(maze_art *art, int column, int letters, const char *label) {
    int left = column * GLYPH_WIDTH - WELL_MARGIN, top = TEXT_TOP - WELL_MARGIN;
    int width = letters * GLYPH_WIDTH + 2 * WELL_MARGIN - 1;
    int height = GLYPH_HEIGHT + 2 * WELL_MARGIN;
    fill(art, left, top, width + 1, height + 1, PANEL_BRIGHT);
    fill(art, left - 1, top - 1, width + 1, height + 1, PANEL_BLACK);
    fill(art, left, top, width, height, PANEL_WELL);
    paint_label(art, left + 1, LABEL_TOP + 1, label, PANEL_WELL);
    paint_label(art, left, LABEL_TOP, label, PANEL_BRIGHT);
}

void maze_paint_panel(maze_art *art) {
    paint_font(art);
    fill(art, 0, 0, VIEW_WIDTH, PANEL_HEIGHT, PANEL_WELL);
    fill(art, 0, 0, VIEW_WIDTH - 1, PANEL_HEIGHT - 1, PANEL_BRIGHT);
    fill(art, 1, 1, VIEW_WIDTH - 2, PANEL_HEIGHT - 2, PANEL_PLATE);
    paint_field(art, SCORE_COLUMN, SCORE_DIGITS, "SCORE");
    paint_field(art, BEST_COLUMN, SCORE_DIGITS, "BEST");
    paint_field(art, LIVES_COLUMN, LIVES, "SHIPS");
    paint_field(art, STATUS_COLUMN, STATUS_LETTERS, "STATUS");

    fill(art, RADAR_LEFT - 2, 0, MAP_COLUMNS + 4, PANEL_HEIGHT, PANEL_BRIGHT);
    fill(art, RADAR_LEFT - 1, 1, MAP_COLUMNS + 2, PANEL_HEIGHT - 2, PANEL_BLACK);
    for (int row = 0; row < MAP_ROWS; row++)
        for (int column = 0; column < MAP_COLUMNS; column++)
            if (art->wall_tiles[row][column])
                art->backdrop[RADAR_TOP + row][RADAR_LEFT + column] = PANEL_PLATE;
}
