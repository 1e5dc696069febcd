/*
 * Writes the scene, in the forms that the guest reads, to files in the current folder.
 * Two pixels make a byte, the left one in its high half. Words are little-endian.
 */
#include "art/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A word read at a row's last byte, swayed as far as it goes, runs this far into the next. */
enum { GUARD_BYTES = 2 * SCENE_MAX_SWAY + 1 };

static void put_word(FILE *file, int word) {
    fputc(word & 0xFF, file);
    fputc(word >> 8, file);
}

static void put_pixels(FILE *file, const canvas *layer, int byte, int y) {
    fputc(canvas_at(layer, 2 * byte, y) << 4 | canvas_at(layer, 2 * byte + 1, y), file);
}

/* The last of the empty rows at the top of a layer, which stands for them all. */
static int top_row(const canvas *layer) {
    static const uint8_t empty[CANVAS_MAX_WIDTH];
    int y = 0;
    while (y < layer->height && memcmp(layer->pixels[y], empty, sizeof(empty)) == 0)
        y++;
    return y > 0 ? y - 1 : 0;
}

static void put_sizes(FILE *file, const scene *art) {
    fprintf(file, "BG0_WORDS = %d\n", art->near.width / 4);
    fprintf(file, "BG1_BYTES = %d\n", art->middle.width / 2);
    fprintf(file, "BG1_TOP = %d\n", top_row(&art->middle));
    fprintf(file, "BG2_BYTES = %d\n", art->far.width / 2);
    fprintf(file, "LAND_ROWS = %d\n", SCENE_HORIZON);
    fprintf(file, "GUARD_BYTES = %d\n", GUARD_BYTES);
    fprintf(file, "RIPPLE_PHASES = %d\n", SCENE_RIPPLE_PHASES);
    fprintf(file, "SWAY_REST = %d\n", SCENE_MAX_SWAY);
}

/* Column after column, each a word wide: the order in which it is compiled. */
static void put_bg0(FILE *file, const scene *art) {
    for (int byte = 0; byte < art->near.width / 2; byte += 2)
        for (int y = 0; y < art->near.height; y++) {
            put_pixels(file, &art->near, byte, y);
            put_pixels(file, &art->near, byte + 1, y);
        }
}

/* Row after row from BG1_TOP, each followed by its own first bytes. */
static void put_bg1(FILE *file, const scene *art) {
    for (int y = top_row(&art->middle); y < art->middle.height; y++)
        for (int byte = 0; byte < art->middle.width / 2 + GUARD_BYTES; byte++)
            put_pixels(file, &art->middle, byte, y);
}

/* The same shape, with all four bits set for a pixel that BG2 shows through. */
static void put_bg1_mask(FILE *file, const scene *art) {
    for (int y = top_row(&art->middle); y < art->middle.height; y++)
        for (int byte = 0; byte < art->middle.width / 2 + GUARD_BYTES; byte++) {
            int left = canvas_at(&art->middle, 2 * byte, y) == INK_CLEAR ? 0xF0 : 0;
            int right = canvas_at(&art->middle, 2 * byte + 1, y) == INK_CLEAR ? 0x0F : 0;
            fputc(left | right, file);
        }
}

static void put_bg2(FILE *file, const scene *art) {
    for (int y = 0; y < art->far.height; y++)
        for (int byte = 0; byte < art->far.width / 2; byte++)
            put_pixels(file, &art->far, byte, y);
}

/* A word for each line. */
static void put_rows(FILE *file, const scene *art) {
    for (int line = 0; line < SCENE_LINES; line++)
        put_word(file, art->line_rows[line]);
}

/* A word for each line of a still lake, then of each phase; SWAY_REST keeps them positive. */
static void put_sways(FILE *file, const scene *art) {
    for (int line = 0; line < SCENE_LINES; line++)
        put_word(file, SCENE_MAX_SWAY);
    for (int phase = 0; phase < SCENE_RIPPLE_PHASES; phase++)
        for (int line = 0; line < SCENE_LINES; line++)
            put_word(file, SCENE_MAX_SWAY + art->sways[phase][line]);
}

/* The lines' control bytes, then the palettes. */
static void put_video(FILE *file, const scene *art) {
    fwrite(art->line_palettes, 1, SCENE_LINES, file);
    for (int palette = 0; palette < SCENE_PALETTES; palette++)
        for (int ink = 0; ink < INK_COUNT; ink++)
            put_word(file, art->palettes[palette][ink]);
}

static bool write_file(const char *name, void (*put)(FILE *, const scene *), const scene *art) {
    FILE *file = fopen(name, "wb");
    if (file) {
        put(file, art);
        bool failed = ferror(file);
        if (fclose(file) == 0 && !failed)
            return true;
    }
    perror(name);
    return false;
}

int main(void) {
    static scene art;
    scene_paint(&art);
    bool written =
        write_file("art.inc", put_sizes, &art) && write_file("bg0.bin", put_bg0, &art) &&
        write_file("bg1.bin", put_bg1, &art) && write_file("bg1_mask.bin", put_bg1_mask, &art) &&
        write_file("bg2.bin", put_bg2, &art) && write_file("rows.bin", put_rows, &art) &&
        write_file("sway.bin", put_sways, &art) && write_file("video.bin", put_video, &art);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
