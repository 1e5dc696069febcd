/* Writes one part of the art as assembly source. The macros that it calls are in the demo. */
#include "art.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A word that scrolling hides on the left, the landscape, and a screen of it over again. */
    LANDSCAPE_USED_WIDTH = WORD_PIXELS + LANDSCAPE_WIDTH + SCREEN_WIDTH,
    WIDEST_FETCH = AGA ? 64 : 16,
    LANDSCAPE_STORED_WIDTH =
        (LANDSCAPE_USED_WIDTH + WIDEST_FETCH - 1) / WIDEST_FETCH * WIDEST_FETCH,
    /* As in fast_bobs.i: a hidden word at each end of each plane. */
    BITMAP_LINE_BYTES = PLANES * (SCREEN_WIDTH + 2 * WORD_PIXELS) / 8,
    PLACE_SHIFT_BIT = 12,
};

#define WRITE_CONSTANT(name) printf(".equ %s, %d\n", #name, name)

static void write_constants(void) {
    WRITE_CONSTANT(SCREEN_WIDTH);
    WRITE_CONSTANT(SCREEN_HEIGHT);
    WRITE_CONSTANT(PLANES);
    WRITE_CONSTANT(AGA);
    WRITE_CONSTANT(WIDEST_FETCH);
    WRITE_CONSTANT(BOB_SIZE);
    WRITE_CONSTANT(BOB_MARGIN);
    WRITE_CONSTANT(MAX_MARGIN);
    WRITE_CONSTANT(BOB_IMAGES);
    WRITE_CONSTANT(PICTURES_PER_IMAGE);
    WRITE_CONSTANT(IMAGES_APART);
    WRITE_CONSTANT(FORMATION_COLUMNS);
    WRITE_CONSTANT(FORMATION_TRACKS);
    WRITE_CONSTANT(FORMATION_STEPS);
    WRITE_CONSTANT(FORMATION_SPARE_HEIGHT);
    WRITE_CONSTANT(MAX_SPEED);
    WRITE_CONSTANT(MAX_BOBS);
    WRITE_CONSTANT(COLUMN_PITCH);
    WRITE_CONSTANT(ROW_PITCH);
    WRITE_CONSTANT(MIN_SPACING);
    WRITE_CONSTANT(JUMP_PICTURES);
    WRITE_CONSTANT(JUMP_STEPS);
    WRITE_CONSTANT(FLYERS);
    WRITE_CONSTANT(FLYERS_APART);
    WRITE_CONSTANT(FLIGHT_STEPS);
    WRITE_CONSTANT(FLIGHT_PULL_BITS);
    WRITE_CONSTANT(PLAYER_SIZE);
    WRITE_CONSTANT(PLAYER_SPEED);
    WRITE_CONSTANT(PLAYER_START_X);
    WRITE_CONSTANT(PLAYER_START_Y);
    WRITE_CONSTANT(LANDSCAPE_WIDTH);
    WRITE_CONSTANT(LANDSCAPE_STORED_WIDTH);
    WRITE_CONSTANT(LANDSCAPE_BANDS);
    WRITE_CONSTANT(SUBPIXELS);
}

/* One line of an interleaved bitmap: the line's words of each plane in turn. */
static void write_planes(const uint8_t *inks, int width, int planes) {
    for (int plane = 0; plane < planes; plane++) {
        for (int left = 0; left < width; left += WORD_PIXELS) {
            unsigned word = 0;
            for (int x = left; x < left + WORD_PIXELS; x++)
                word = word << 1 | (inks[x] >> plane & 1);
            printf("%s0x%04X", left ? ", " : ".word ", word);
        }
        printf("\n");
    }
}

static void write_formation(void) {
    printf("bob_list:\n");
    for (int number = 0; number < MAX_BOBS; number++) {
        formation_bob bob = formation_describe(number);
        printf(".word %d, %d, %d\n", bob.row - MIDDLE_ROW, bob.offset.x,
               MIDDLE_ROW * ROW_PITCH + bob.offset.y);
    }

    printf("formation:\n");
    for (int step = 0; step < FORMATION_STEPS; step++) {
        for (int track = 0; track < FORMATION_TRACKS; track++) {
            point at = formation_position(track, step);
            int offset = at.y * BITMAP_LINE_BYTES + at.x / WORD_PIXELS * 2;
            printf(".word 0x%04X\n", (at.x % WORD_PIXELS) << PLACE_SHIFT_BIT | offset);
        }
    }
}

static void write_flight(void) {
    printf("flight:\n");
    for (int step = 0; step < FLIGHT_STEPS; step++) {
        flight_point flight = formation_flight(step);
        printf(".byte %d, %d, %d\n", flight.pull, flight.towards.y, flight.towards.x);
    }
}

static void write_player(void) {
    printf(".macro player_art\n");
    for (int y = 0; y < PLAYER_SIZE; y++) {
        uint8_t inks[PLAYER_SIZE];
        for (int x = 0; x < PLAYER_SIZE; x++)
            inks[x] = player_ink(x, y);
        write_planes(inks, PLAYER_SIZE, 2);
    }
    printf(".endm\n");
}

static void write_images(void) {
    for (int index = 0; index < BOB_IMAGES; index++) {
        bob_image image;
        shapes_draw(&image, index);
        for (int y = 0; y < BOB_SIZE; y++)
            write_planes(image.ink[y], BOB_SIZE, PLANES);
    }
}

/* Only the colours that this line shows and that differ from the `loaded` ones cost a MOVE. */
static void write_copper_line(const landscape *land, int y, int loaded[INKS]) {
    for (int band = 1; band < LANDSCAPE_BANDS; band++) {
        if (y == landscape_bands[band].top - 1)
            printf("band_approaches %d, %d\n", y, band);
        if (y == landscape_bands[band].top)
            printf("band_begins %d, %d\n", y, band);
    }
    for (int ink = 1; ink < INKS; ink++) {
        if (loaded[ink] != land->palette[y][ink] && memchr(land->ink[y], ink, LANDSCAPE_WIDTH)) {
            loaded[ink] = land->palette[y][ink];
            printf("landscape_colour %d, %d, 0x%03X\n", y, ink, land->palette[y][ink]);
        }
    }
}

/* Makes the macro `name`s, which calls `name` for each ink but the transparent one. */
static void write_colours(const char *name, const uint16_t *palette, int inks) {
    printf(".macro %ss\n", name);
    for (int ink = 1; ink < inks; ink++)
        printf("%s %d, 0x%03X\n", name, ink, palette[ink]);
    printf(".endm\n");
}

static void write_display(void) {
    static landscape land;
    landscape_draw(&land);

    printf(".equ BORDER_COLOUR, 0x%03X\n", land.palette[0][0]);
    write_colours("bob_colour", shapes_palette, INKS);
    write_colours("player_colour", player_palette, PLAYER_INKS);
    write_colours("flat_colour", landscape_flat_palette, INKS);

    printf(".macro line_effects\n");
    int loaded[INKS];
    memset(loaded, -1, sizeof(loaded));
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        write_copper_line(&land, y, loaded);
    printf(".endm\n");

    printf("bands:\n");
    for (int band = 1; band < LANDSCAPE_BANDS; band++)
        printf("band %d, %d\n", band, landscape_bands[band].speed);

    printf(".balign %d\nlandscape:\n", WIDEST_FETCH / 8);
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        uint8_t stored[LANDSCAPE_STORED_WIDTH];
        for (int x = 0; x < LANDSCAPE_STORED_WIDTH; x++)
            stored[x] = land.ink[y][(x + LANDSCAPE_WIDTH - WORD_PIXELS) % LANDSCAPE_WIDTH];
        write_planes(stored, LANDSCAPE_STORED_WIDTH, PLANES);
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*write)(void);
    } parts[] = {
        {"constants", write_constants}, {"formation", write_formation}, {"flight", write_flight},
        {"images", write_images},       {"player", write_player},       {"display", write_display},
    };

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
    fprintf(stderr, "usage: fast-bobs-export PART FILE\n");
    return EXIT_FAILURE;
}
