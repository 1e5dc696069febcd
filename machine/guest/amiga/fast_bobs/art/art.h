/*
 * What the fast-bobs demo shows, as plain pixels, colours and positions. export.c turns them into
 * bitplanes, tables and a Copper list when the ROM is built; none of this runs in the product.
 * Colours are the Amiga's: 0xRGB.
 */
#ifndef FAST_BOBS_ART_H
#define FAST_BOBS_ART_H

#include <stdint.h>

/* The art is built twice: with three planes for the A500, and with four for the A1200. */
#ifndef FAST_BOBS_PLANES
#define FAST_BOBS_PLANES 3
#endif

enum {
    SCREEN_WIDTH = 288,
    SCREEN_HEIGHT = 224,
    PLANES = FAST_BOBS_PLANES, /* in each playfield */
    AGA = PLANES > 3,
    INKS = 1 << PLANES,
    WORD_PIXELS = 16,
};

/* ---- The bobs' images: one loop, in which a spinning solid turns into three others ---- */

enum {
    BOB_SIZE = 32,
    BOB_MARGIN = 2, /* as drawn: a pixel of movement for each of two buffers */
    MAX_MARGIN = 8,
    BOB_IMAGES = AGA ? 64 : 128, /* they must end within 64 KiB */
    PICTURES_PER_IMAGE = 2,
    IMAGES_APART = 37, /* from one bob to the next */
};

typedef struct {
    uint8_t ink[BOB_SIZE][BOB_SIZE]; /* 0 is transparent */
} bob_image;

extern const uint16_t *const shapes_palette;

void shapes_draw(bob_image *image, int index);

/* ---- Where the bobs go ---- */

enum {
    FORMATION_COLUMNS = 6,
    FORMATION_ROWS = 7,
    FORMATION_TRACKS = FORMATION_COLUMNS * FORMATION_ROWS,
    FORMATION_STEPS = 768, /* of the dance; a bob moves at most a pixel in each */
    MAX_SPEED = 4,         /* steps a picture */
    MAX_BOBS = 128,

    COLUMN_PITCH = BOB_SIZE + WORD_PIXELS - BOB_MARGIN,
    ROW_PITCH = BOB_SIZE - BOB_MARGIN,
    MIN_SPACING = 16, /* that the rows can be pushed together to */
    MIDDLE_ROW = FORMATION_ROWS / 2,
    FORMATION_SPARE_HEIGHT = SCREEN_HEIGHT - BOB_SIZE - (FORMATION_ROWS - 1) * ROW_PITCH,

    JUMP_PICTURES = 64, /* a dance with jumps skips some steps this often */
    JUMP_STEPS = 200,
};

typedef struct {
    int x, y;
} point;

typedef struct {
    int track;
    int row;
    point offset; /* from the track: zero for the bobs that fit; x is a multiple of 16 */
} formation_bob;

/* Bobs are numbered in the order that they are drawn. */
formation_bob formation_describe(int bob);

/* The top left corner of a bob on this track, margins included. Its y is from the top of its row.
 */
point formation_position(int track, int step);

/* ---- The mixed mode: bobs that fly over the others, and the player ---- */

enum {
    FLYERS = 3,
    FLIGHT_STEPS = 256,
    FLYERS_APART = FLIGHT_STEPS / FLYERS,
    FLIGHT_PULL_BITS = 7,
};

typedef struct {
    point towards;
    int pull; /* from 0, in its place in the grid, to 1 << FLIGHT_PULL_BITS, all the way */
} flight_point;

flight_point formation_flight(int step);

enum {
    PLAYER_SIZE = 16,
    PLAYER_INKS = 4,
    PLAYER_SPEED = 2,
    PLAYER_START_X = (SCREEN_WIDTH - PLAYER_SIZE) / 2,
    PLAYER_START_Y = SCREEN_HEIGHT - 2 * PLAYER_SIZE,
};

extern const uint16_t player_palette[PLAYER_INKS];

/* 0 is transparent. */
int player_ink(int x, int y);

/* ---- The background: bands that each repeat across and scroll at their own speed ---- */

enum {
    LANDSCAPE_WIDTH = 384,
    LANDSCAPE_BANDS = 14,
    SUBPIXELS = 16,
};

typedef struct {
    int top;   /* it ends where the next begins */
    int speed; /* subpixels a picture, leftwards; the first band stands still */
} landscape_band;

typedef struct {
    uint8_t ink[SCREEN_HEIGHT][LANDSCAPE_WIDTH];
    uint16_t palette[SCREEN_HEIGHT][INKS]; /* ink 0 is also the border, and never changes */
} landscape;

extern const landscape_band landscape_bands[LANDSCAPE_BANDS];

/* For a Copper that has no time for lines. */
extern const uint16_t landscape_flat_palette[];

void landscape_draw(landscape *land);

#endif
