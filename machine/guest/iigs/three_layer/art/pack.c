/*
 * Writes the scenes, in the forms that the guest reads, to files in the current folder.
 * Two pixels make a byte, the left one in its high half. Words are little-endian.
 */
#include "art/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A word read at a row's last byte, swayed as far as it goes, runs this far into the next. */
    GUARD_BYTES = 2 * SCENE_MAX_SWAY + 1,
    TILE_BYTES = TILE_SIZE * TILE_SIZE / 2,
    MAX_TILES = 0x10000 / TILE_BYTES,
    END_OF_CHANGES = 0xFFFF,
};

/* The scenes share one set of tiles, of which the first is empty. */
static uint8_t tiles[MAX_TILES][TILE_BYTES];
static int tile_count = 1;

static void put_word(FILE *file, int word) {
    fputc(word & 0xFF, file);
    fputc(word >> 8, file);
}

static uint8_t pixels_at(const canvas *layer, int byte, int y) {
    return (uint8_t)(canvas_at(layer, 2 * byte, y) << 4 | canvas_at(layer, 2 * byte + 1, y));
}

/* All four bits are set for a pixel that the layer behind shows through. */
static uint8_t mask_at(const canvas *layer, int byte, int y) {
    uint8_t pixels = pixels_at(layer, byte, y);
    return (pixels & 0xF0 ? 0 : 0xF0) | (pixels & 0x0F ? 0 : 0x0F);
}

static void put_row(FILE *file, const canvas *layer, int y, int bytes,
                    uint8_t (*byte_at)(const canvas *, int, int)) {
    for (int byte = 0; byte < bytes; byte++)
        fputc(byte_at(layer, byte, y), file);
}

/* ---- BG0 ---- */

/* A tile is two strips of 8 words, the left one first. Returns its offset in the set. */
static int find_tile(const canvas *layer, int row, int column) {
    uint8_t tile[TILE_BYTES];
    for (int i = 0; i < TILE_BYTES; i++)
        tile[i] = pixels_at(layer, 4 * column + i / 16 * 2 + i % 2,
                            row * TILE_SIZE + i % 16 / 2 - layer->top);
    for (int i = 0; i < tile_count; i++)
        if (memcmp(tiles[i], tile, TILE_BYTES) == 0)
            return i * TILE_BYTES;
    if (tile_count == MAX_TILES) {
        fprintf(stderr, "the scenes have more than %d different tiles\n", MAX_TILES);
        exit(EXIT_FAILURE);
    }
    memcpy(tiles[tile_count], tile, TILE_BYTES);
    return tile_count++ * TILE_BYTES;
}

/* The offset's five spare bits name the animated tile that can take the tile's place. */
static int map_entry(const scene *art, int pose, int row, int column) {
    return find_tile(&art->near[pose % SCENE_POSES], row, column) | art->animated[row][column];
}

/* Column after column, in the first pose. */
static void put_map(FILE *file, const scene *art) {
    for (int column = 0; column < TILE_COLUMNS; column++)
        for (int row = 0; row < TILE_ROWS; row++)
            put_word(file, map_entry(art, 0, row, column));
}

/* For each pose, what turns it into the next: a column, a row and an entry for each tile. */
static void put_changes(FILE *file, const scene *art) {
    for (int pose = 0; pose < SCENE_POSES; pose++) {
        for (int column = 0; column < TILE_COLUMNS; column++)
            for (int row = 0; row < TILE_ROWS; row++) {
                int entry = map_entry(art, pose + 1, row, column);
                if (entry == map_entry(art, pose, row, column))
                    continue;
                put_word(file, column);
                put_word(file, row);
                put_word(file, entry);
            }
        put_word(file, END_OF_CHANGES);
    }
}

static void put_tiles(FILE *file, const scene *art) {
    (void)art;
    fwrite(tiles, TILE_BYTES, tile_count, file);
}

/* Frame after frame, and line after line: every tile's pixels, then every tile's mask. */
static void put_animation(FILE *file, const scene *art) {
    (void)art;
    static canvas sheet;
    animated_paint(&sheet);
    for (int y = 0; y < sheet.height; y++) {
        put_row(file, &sheet, y, sheet.width / 2, pixels_at);
        put_row(file, &sheet, y, sheet.width / 2, mask_at);
    }
}

/* ---- BG1 and BG2 ---- */

/* The last of the empty rows at the top of a layer, which stands for them all. */
static int top_row(const canvas *layer) {
    static const uint8_t empty[CANVAS_MAX_WIDTH];
    int y = 0;
    while (y + 1 < layer->height && memcmp(layer->pixels[y + 1], empty, sizeof(empty)) == 0)
        y++;
    return y;
}

/* Row after row from the top one, each followed by its own first bytes. */
static void put_bg1(FILE *file, const scene *art) {
    for (int y = top_row(&art->middle); y < art->middle.height; y++)
        put_row(file, &art->middle, y, art->middle.width / 2 + GUARD_BYTES, pixels_at);
}

static void put_bg1_mask(FILE *file, const scene *art) {
    for (int y = top_row(&art->middle); y < art->middle.height; y++)
        put_row(file, &art->middle, y, art->middle.width / 2 + GUARD_BYTES, mask_at);
}

static void put_bg2(FILE *file, const scene *art) {
    for (int y = 0; y < art->far.height; y++)
        put_row(file, &art->far, y, art->far.width / 2, pixels_at);
}

/* A word for each line of a still lake, then of each phase; SWAY_REST keeps them positive. */
static void put_sways(FILE *file, const scene *art) {
    for (int line = 0; line < SCENE_LINES; line++)
        put_word(file, SCENE_MAX_SWAY);
    for (int phase = 0; phase < SCENE_RIPPLE_PHASES; phase++)
        for (int line = 0; line < SCENE_LINES; line++)
            put_word(file, SCENE_MAX_SWAY + art->sways[phase][line]);
}

/* `Outline` in layout.inc. */
static void put_outline(FILE *file, const scene *art) {
    int top = top_row(&art->middle);
    put_word(file, art->middle.height - top);
    put_word(file, art->far.height);
    put_word(file, art->fold / 2);
    for (int line = 0; line < SCENE_LINES; line++)
        put_word(file, art->middle_rows[line] > top ? art->middle_rows[line] - top : 0);
    for (int line = 0; line < SCENE_LINES; line++)
        put_word(file, art->far_rows[line]);
    fwrite(art->line_palettes, 1, SCENE_LINES, file);
    for (int palette = 0; palette < SCENE_PALETTES; palette++)
        for (int ink = 0; ink < INK_COUNT; ink++)
            put_word(file, art->palettes[palette][ink]);
}

static void put_sizes(FILE *file, const scene *art) {
    (void)art;
    fprintf(file, "BG0_WORDS = %d\n", SCENE_NEAR_WIDTH / 4);
    fprintf(file, "BG0_ROWS = %d\n", TILE_ROWS);
    fprintf(file, "BG0_REST = %d\n", SCENE_NEAR_TOP);
    fprintf(file, "BG1_BYTES = %d\n", SCENE_MIDDLE_WIDTH / 2);
    fprintf(file, "BG2_BYTES = %d\n", SCENE_FAR_WIDTH / 2);
    fprintf(file, "GUARD_BYTES = %d\n", GUARD_BYTES);
    fprintf(file, "POSES = %d\n", SCENE_POSES);
    fprintf(file, "ANIMATED_COUNT = %d\n", ANIMATED_TILES);
    fprintf(file, "ANIMATED_FRAMES = %d\n", ANIMATED_FRAMES);
    fprintf(file, "RIPPLE_PHASES = %d\n", SCENE_RIPPLE_PHASES);
    fprintf(file, "SWAY_REST = %d\n", SCENE_MAX_SWAY);
}

static void write_file(const char *prefix, const char *name, void (*put)(FILE *, const scene *),
                       const scene *art) {
    char path[64];
    snprintf(path, sizeof(path), "%s%s", prefix, name);
    FILE *file = fopen(path, "wb");
    if (file) {
        put(file, art);
        bool failed = ferror(file);
        if (fclose(file) == 0 && !failed)
            return;
    }
    perror(path);
    exit(EXIT_FAILURE);
}

int main(void) {
    static const char *const prefixes[SCENE_COUNT] = {"lake_", "cave_"};
    static scene art;
    for (scene_name name = 0; name < SCENE_COUNT; name++) {
        scene_paint(&art, name);
        write_file(prefixes[name], "outline.bin", put_outline, &art);
        write_file(prefixes[name], "map.bin", put_map, &art);
        write_file(prefixes[name], "changes.bin", put_changes, &art);
        write_file(prefixes[name], "bg1.bin", put_bg1, &art);
        write_file(prefixes[name], "bg1_mask.bin", put_bg1_mask, &art);
        write_file(prefixes[name], "bg2.bin", put_bg2, &art);
        write_file(prefixes[name], "sways.bin", put_sways, &art);
    }
    write_file("", "tiles.bin", put_tiles, NULL);
    write_file("", "animation.bin", put_animation, NULL);
    write_file("", "art.inc", put_sizes, NULL);
    return EXIT_SUCCESS;
}
