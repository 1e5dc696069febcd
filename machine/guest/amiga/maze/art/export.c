/* Writes the art as assembly, in the forms that the guest's C declares. */
#include "guest/amiga/maze/art/art.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IMAGE_WORDS = TILE * PLANES, TILE_WORDS = IMAGE_WORDS + TILE, WORDS_A_LINE = 8 };

static maze_art art;

static void write_label(FILE *out, const char *name) {
    fprintf(out, "\n.balign 2\n.global %s\n%s:", name, name);
}

static void write_words(FILE *out, const uint16_t *words, int count) {
    for (int i = 0; i < count; i++)
        fprintf(out, i % WORDS_A_LINE ? ", 0x%04X" : "\n.word 0x%04X", words[i]);
}

/* One plane of sixteen pixels. */
static uint16_t pack(const uint8_t *pixels, int plane) {
    unsigned word = 0;
    for (int x = 0; x < TILE; x++)
        word = word << 1 | (pixels[x] >> plane & 1);
    return (uint16_t)word;
}

static void cut_tile(uint16_t *tile, int column, int row) {
    for (int y = 0; y < TILE; y++) {
        for (int plane = 0; plane < PLANES; plane++)
            tile[y * PLANES + plane] = pack(&art.playfield[row * TILE + y][column * TILE], plane);
        tile[IMAGE_WORDS + y] = pack((const uint8_t *)&art.walls[row * TILE + y][column * TILE], 0);
    }
}

static bool write_level(FILE *out) {
    static uint16_t map[MAP_COLUMNS * MAP_ROWS], tiles[MAP_COLUMNS * MAP_ROWS][TILE_WORDS];
    int count = 0;
    for (int i = 0; i < MAP_COLUMNS * MAP_ROWS; i++) {
        cut_tile(tiles[count], i / MAP_ROWS, i % MAP_ROWS);
        int first = 0;
        while (memcmp(tiles[first], tiles[count], sizeof tiles[0]) != 0)
            first++;
        count += first == count;
        map[i] = (uint16_t)(first * sizeof tiles[0]);
    }
    write_label(out, "tiles_level_bytes");
    fprintf(out, "\n.long %zu\n.section .rom, \"a\"", sizeof map + count * sizeof tiles[0]);
    write_words(out, map, MAP_COLUMNS * MAP_ROWS);
    for (int i = 0; i < count; i++)
        write_words(out, tiles[i], TILE_WORDS);
    return count * sizeof tiles[0] <= INT16_MAX;
}

static void write_chart(FILE *out) {
    write_label(out, "autopilot_chart");
    for (int row = 0; row < MAP_ROWS; row++) {
        for (int column = 0; column < MAP_COLUMNS; column += 8) {
            int byte = 0;
            for (int bit = 0; bit < 8; bit++)
                byte |= art.wall_tiles[row][column + bit] << bit;
            fprintf(out, "\n.byte 0x%02X", byte);
        }
    }
}

/* INK_NONE is the only ink with a fifth bit, and it has no other. */
static void write_shapes(FILE *out) {
    write_label(out, "bob_shapes");
    for (int shape = 0; shape < SHAPES; shape++) {
        uint16_t mask[IMAGE_WORDS], image[IMAGE_WORDS];
        for (int i = 0; i < IMAGE_WORDS; i++) {
            mask[i] = (uint16_t)~pack(art.shapes[shape][i / PLANES], PLANES);
            image[i] = pack(art.shapes[shape][i / PLANES], i % PLANES);
        }
        write_words(out, mask, IMAGE_WORDS);
        write_words(out, image, IMAGE_WORDS);
    }
}

static bool is_blank(int shape, int y) {
    return pack(art.shapes[shape][y], PLANES) == UINT16_MAX;
}

/* For pieces.s: each shape's mask from its first line with ink, that line, and how many follow. */
static void write_extents(FILE *out) {
    write_label(out, "bob_extents");
    for (int shape = 0; shape < SHAPES; shape++) {
        int top = 0, bottom = TILE;
        while (top < bottom - 1 && is_blank(shape, top))
            top++;
        while (top < bottom - 1 && is_blank(shape, bottom - 1))
            bottom--;
        int words = shape * 2 * IMAGE_WORDS + top * PLANES;
        fprintf(out, "\n.long bob_shapes + %d\n.word %d, %d", 2 * words, top, bottom - top);
    }
}

static void write_panel(FILE *out) {
    write_label(out, "panel_backdrop");
    for (int plane = 0; plane < PANEL_BACKDROP_PLANES; plane++) {
        for (int y = 0; y < PANEL_HEIGHT; y++) {
            uint16_t row[VIEW_WIDTH / TILE];
            for (int i = 0; i < VIEW_WIDTH / TILE; i++)
                row[i] = pack(&art.backdrop[y][i * TILE], plane);
            write_words(out, row, VIEW_WIDTH / TILE);
        }
    }
    write_label(out, "panel_font");
    for (int glyph = 0; glyph < GLYPHS; glyph++) {
        for (int y = 0; y < GLYPH_HEIGHT; y++) {
            int byte = 0;
            for (int x = 0; x < GLYPH_WIDTH; x++)
                byte = byte << 1 | art.font[glyph][y][x];
            fprintf(out, "\n.byte 0x%02X", byte);
        }
    }
}

static void write_colours(FILE *out) {
    write_label(out, "display_palette");
    write_words(out, maze_palette, COLOURS);
    write_label(out, "display_panel_palette");
    write_words(out, maze_panel_palette, PANEL_COLOURS);
    write_label(out, "display_text_colours");
    write_words(out, maze_text_colours, GLYPH_HEIGHT);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: maze-export FILE\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *out = fopen(argv[1], "w");
    if (!out) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    maze_paint(&art);
    fputs(".data", out);
    write_colours(out);
    write_chart(out);
    write_shapes(out);
    write_extents(out);
    write_panel(out);
    bool fits = write_level(out);
    fputc('\n', out);
    if (!fits)
        fputs("the maze has more different tiles than its map's 16-bit offsets reach\n", stderr);
    return fclose(out) == 0 && fits ? EXIT_SUCCESS : EXIT_FAILURE;
}
