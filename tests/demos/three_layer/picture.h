/*
 * What the three-layer demo should show, worked out a pixel at a time from the painted scenes.
 * It knows nothing of the guest's tiles, masks, pointers or code.
 */
#ifndef THREE_LAYER_PICTURE_H
#define THREE_LAYER_PICTURE_H

#include "art/scene.h"

enum { WIDTH = 320, HEIGHT = 200, LAYERS = 3 };

/* A change to any of these starts the animations again, in a picture where nothing moves. */
typedef struct {
    int layers, bg2_width, animated_tiles, fragments, method, scene, show;
} structure;

typedef struct {
    structure built;
    int speeds[LAYERS];
    int vertical_speed, ripple, changing_tiles;
    point steering; /* -1 for left or up, 1 for right or down */
} controls;

typedef struct {
    structure built;
    int positions[LAYERS];
    int top;       /* the near layer's line at the top of the screen */
    int direction; /* in which that changes */
    int pose, frame;
    int ripples;                    /* pictures so far that had them */
    uint32_t pixels[HEIGHT][WIDTH]; /* 0xRRGGBB */
} picture;

void picture_first(picture *shown, const controls *held);
void picture_next(picture *shown, const controls *held);

/* The near layer at a place on the screen, or beyond its edges. */
uint8_t picture_near_ink(const picture *shown, int x, int y);
bool picture_is_animated(const picture *shown, int x, int y);
uint32_t picture_colour(const picture *shown, int y, uint8_t ink);

#endif
