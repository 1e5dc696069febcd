/* Writes one part of the art as assembly source. The macros that it calls are in the demo. */
#include "art.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_PIXELS = 16,
    /* A word that scrolling hides on the left, the landscape, and a screen of it over again. */
    LANDSCAPE_STORED_WIDTH = WORD_PIXELS + LANDSCAPE_WIDTH + SCREEN_WIDTH,
};

#define WRITE_CONSTANT(name) printf(".equ %s, %d\n", #name, name)

static void write_constants(void) {
    WRITE_CONSTANT(SCREEN_WIDTH);
    WRITE_CONSTANT(SCREEN_HEIGHT);
    WRITE_CONSTANT(PLANES);
    WRITE_CONSTANT(BOB_SIZE);
    WRITE_CONSTANT(BOB_IMAGES);
    WRITE_CONSTANT(PICTURES_PER_IMAGE);
    WRITE_CONSTANT(ANIMATION_PICTURES);
    WRITE_CONSTANT(FORMATION_TRACKS);
    WRITE_CONSTANT(FORMATION_PICTURES);
    WRITE_CONSTANT(MAX_BOBS);
    WRITE_CONSTANT(LANDSCAPE_WIDTH);
    WRITE_CONSTANT(LANDSCAPE_STORED_WIDTH);
    WRITE_CONSTANT(LANDSCAPE_BANDS);
    WRITE_CONSTANT(SUBPIXELS);
}

/* One line of an interleaved bitmap: the line's words of each plane in turn. */
static void write_planes(const uint8_t *inks, int width) {
    for (int plane = 0; plane < PLANES; plane++) {
        for (int left = 0; left < width; left += WORD_PIXELS) {
            unsigned word = 0;
            for (int x = left; x < left + WORD_PIXELS; x++)
                word = word << 1 | (inks[x] >> plane & 1);
            printf("%s0x%04X", left ? ", " : ".word ", word);
        }
        printf("\n");
    }
}

static void write_bobs(void) {
    formation_bob bobs[MAX_BOBS];
    formation_list_bobs(bobs);
    printf("bob_list:\n");
    for (const formation_bob *bob = bobs; bob < bobs + MAX_BOBS; bob++)
        printf("bob %d, %d, %d, %d\n", bob->track, bob->offset.x, bob->offset.y, bob->phase);

    printf("formation:\n");
    for (int picture = 0; picture < FORMATION_PICTURES; picture++) {
        for (int track = 0; track < FORMATION_TRACKS; track++) {
            point at = formation_position(track, picture);
            printf(".byte %d, %d\n", at.x, at.y);
        }
    }

    printf("bob_images:\n");
    for (int index = 0; index < BOB_IMAGES; index++) {
        bob_image image;
        shapes_draw(&image, index);
        for (int y = 0; y < BOB_SIZE; y++)
            write_planes(image.ink[y], BOB_SIZE);
    }
}

/* Only the colours that this line shows and that differ from the `loaded` ones cost a MOVE. */
static void write_copper_line(const landscape *land, int y, int loaded[INKS]) {
    for (int ink = 1; ink < INKS; ink++) {
        if (loaded[ink] != land->palette[y][ink] && memchr(land->ink[y], ink, LANDSCAPE_WIDTH)) {
            loaded[ink] = land->palette[y][ink];
            printf("landscape_colour %d, %d, 0x%03X\n", y, ink, land->palette[y][ink]);
        }
    }
    for (int band = 1; band < LANDSCAPE_BANDS; band++) {
        if (y == landscape_bands[band].top - 1)
            printf("band_approaches %d, %d\n", y, band);
        if (y == landscape_bands[band].top)
            printf("band_begins %d, %d\n", y, band);
    }
}

static void write_display(void) {
    static landscape land;
    landscape_draw(&land);

    printf(".macro copper_art\ncopper_move COLOR00, 0x%03X\n", land.palette[0][0]);
    int loaded[INKS];
    for (int ink = 1; ink < INKS; ink++) {
        printf("bob_colour %d, 0x%03X\n", ink, shapes_palette[ink]);
        loaded[ink] = -1;
    }
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        write_copper_line(&land, y, loaded);
    printf(".endm\n");

    printf("bands:\n");
    for (int band = 1; band < LANDSCAPE_BANDS; band++)
        printf("band %d, %d\n", band, landscape_bands[band].speed);

    printf("landscape:\n");
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        uint8_t stored[LANDSCAPE_STORED_WIDTH];
        for (int x = 0; x < LANDSCAPE_STORED_WIDTH; x++)
            stored[x] = land.ink[y][(x + LANDSCAPE_WIDTH - WORD_PIXELS) % LANDSCAPE_WIDTH];
        write_planes(stored, LANDSCAPE_STORED_WIDTH);
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*write)(void);
    } parts[] = {{"constants", write_constants}, {"bobs", write_bobs}, {"display", write_display}};

    for (size_t i = 0; argc == 3 && i < sizeof(parts) / sizeof(parts[0]); i++) {
        if (strcmp(argv[1], parts[i].name) != 0)
            continue;
        if (freopen(argv[2], "w", stdout)) {
            parts[i].write();
            if (fflush(stdout) == 0 && !ferror(stdout))
                return EXIT_SUCCESS;
        }
        perror(argv[2]);
        return EXIT_FAILURE;
    }
    fprintf(stderr, "usage: fast-bobs-export constants|bobs|display FILE\n");
    return EXIT_FAILURE;
}
