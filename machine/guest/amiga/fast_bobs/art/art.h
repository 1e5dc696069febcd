/*
 * What the fast-bobs demo shows, as plain pixels, colours and positions. export.c turns them into
 * bitplanes, tables and a Copper list when the ROM is built; none of this runs in the product.
 * Colours are the Amiga's: 0xRGB.
 */
#ifndef FAST_BOBS_ART_H
#define FAST_BOBS_ART_H

#include <stdint.h>

enum {
    SCREEN_WIDTH = 288,
    SCREEN_HEIGHT = 224,
    PLANES = 3, /* in each playfield */
    INKS = 1 << PLANES,
};

/* ---- The bobs' images: one loop, in which a spinning solid turns into three others ---- */

enum {
    BOB_SIZE = 32,
    BOB_MARGIN = 2, /* a pixel of movement for each of the two buffers */
    BOB_IMAGES = 192,
    PICTURES_PER_IMAGE = 2,
    ANIMATION_PICTURES = BOB_IMAGES * PICTURES_PER_IMAGE,
};

typedef struct {
    uint8_t ink[BOB_SIZE][BOB_SIZE]; /* 0 is transparent */
} bob_image;

extern const uint16_t shapes_palette[INKS];

void shapes_draw(bob_image *image, int index);

/* ---- Where the bobs go ---- */

enum {
    FORMATION_COLUMNS = 6,
    FORMATION_ROWS = 7,
    FORMATION_TRACKS = FORMATION_COLUMNS * FORMATION_ROWS,
    FORMATION_PICTURES = 768,
    MAX_BOBS = 128,
};

typedef struct {
    int x, y;
} point;

typedef struct {
    int track;
    point offset; /* from the track: zero for the bobs that fit; x is a multiple of 16 */
    int phase;    /* pictures by which its animation is ahead */
} formation_bob;

/* In the order that they are drawn. */
void formation_list_bobs(formation_bob bobs[MAX_BOBS]);

/* The top left corner of a bob on this track, margins included. */
point formation_position(int track, int picture);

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

void landscape_draw(landscape *land);

#endif
