/*
 * The three-layer demo's scenes, a byte to a pixel: a lake at sunset, and a cave.
 *
 * Each line of the screen chooses its rows of the middle and far layers. The lake's lines show the
 * land's rows again, swayed sideways and in darker palettes; the cave's floor is its ceiling.
 */
#ifndef ART_SCENE_H
#define ART_SCENE_H

#include "art/canvas.h"

enum {
    SCENE_LINES = 200,
    SCENE_HORIZON = 128,
    SCENE_NEAR_WIDTH = 672,
    SCENE_NEAR_HEIGHT = 256,
    SCENE_NEAR_TOP = 24, /* lines above the screen; it can scroll this far up or down */
    SCENE_MIDDLE_WIDTH = 512,
    SCENE_FAR_WIDTH = 336,
    SCENE_PALETTES = 16,
    SCENE_POSES = 8,
    SCENE_RIPPLE_PHASES = 8,
    SCENE_MAX_SWAY = 2, /* in bytes, of two pixels each */

    TILE_SIZE = 8,
    TILE_COLUMNS = SCENE_NEAR_WIDTH / TILE_SIZE,
    TILE_ROWS = SCENE_NEAR_HEIGHT / TILE_SIZE,
};

/* The animated tiles. Several of a kind are the same film, started at different frames. */
enum {
    ANIMATED_FIREFLY = 0,
    ANIMATED_GLINT = 8,
    ANIMATED_WATERFALL = 14, /* its left half, then its right */
    ANIMATED_TILES = 16,
    ANIMATED_FRAMES = 8,
};

/* Named for their use at the lake. Their colours change from palette to palette. */
enum {
    INK_CLEAR = 0, /* in the near and middle layers */
    INK_SKY = 0,
    INK_LOW_SKY,
    INK_GLOW,
    INK_SUN,
    INK_CLOUD,
    INK_SLOPE,
    INK_SLOPE_SHADE,
    INK_ISLAND_SHADE,
    INK_ISLAND,
    INK_ISLAND_EDGE,
    INK_RED,
    INK_LAMP,
    INK_BLACK,
    INK_DARK, /* these three are blossom at the top of the screen, and grass at the bottom */
    INK_MID,
    INK_BRIGHT,
    INK_COUNT,
};

typedef enum { SCENE_LAKE, SCENE_CAVE, SCENE_COUNT } scene_name;

typedef struct {
    canvas near[SCENE_POSES]; /* they differ in a few tiles */
    canvas middle;            /* its first row is empty */
    canvas far;
    int fold; /* a narrower far layer is the pixels to the left of this, and their mirror image */
    uint8_t animated[TILE_ROWS][TILE_COLUMNS];    /* 1 more than the tile that takes this place */
    uint16_t palettes[SCENE_PALETTES][INK_COUNT]; /* $0RGB */
    uint8_t line_palettes[SCENE_LINES];
    uint8_t middle_rows[SCENE_LINES], far_rows[SCENE_LINES]; /* the rows that a line shows */
    int sways[SCENE_RIPPLE_PHASES][SCENE_LINES];             /* bytes to add to their positions */
} scene;

void scene_paint(scene *art, scene_name name);

/* The animated tiles side by side, with each frame below the last. */
void animated_paint(canvas *sheet);

/* ---- Their parts ---- */

void near_paint(canvas poses[SCENE_POSES]);
void middle_paint(canvas *layer);
/* Returns the fold. */
int far_paint(canvas *layer);
void colours_choose(scene *art);
/* Which of the two inks of its palette the lake's sky has on a row. */
uint8_t colours_sky_ink(int row);
void cave_paint(scene *art);
/* Puts tiles from `first` on at up to `count` empty places between two lines of the screen. */
void animated_scatter(scene *art, int first, int kinds, int count, int top, int bottom);

#endif
