/*
 * The three-layer demo's scene: a lake at sunset, a byte to a pixel.
 *
 * The middle and far layers end at the horizon. Each line of the lake shows one of their rows
 * again, swayed sideways and in a darker palette.
 */
#ifndef ART_SCENE_H
#define ART_SCENE_H

#include "art/canvas.h"

enum {
    SCENE_LINES = 200,
    SCENE_HORIZON = 128,
    SCENE_NEAR_WIDTH = 672,
    SCENE_MIDDLE_WIDTH = 512,
    SCENE_FAR_WIDTH = 336,
    SCENE_PALETTES = 16,
    SCENE_RIPPLE_PHASES = 8,
    SCENE_MAX_SWAY = 2, /* in bytes, of two pixels each */
};

/* Their colours change from palette to palette. */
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

typedef struct {
    canvas near, middle, far;
    uint16_t palettes[SCENE_PALETTES][INK_COUNT]; /* $0RGB */
    uint8_t line_palettes[SCENE_LINES];
    uint8_t line_rows[SCENE_LINES]; /* the row of the middle and far layers that a line shows */
    int sways[SCENE_RIPPLE_PHASES][SCENE_LINES]; /* bytes to add to their positions */
} scene;

void scene_paint(scene *art);

/* ---- Its parts ---- */

void near_paint(canvas *layer);
void middle_paint(canvas *layer);
void far_paint(canvas *layer);
void colours_choose(scene *art);
/* Which of the two inks of its palette the sky has on a row. */
uint8_t colours_sky_ink(int row);

#endif
