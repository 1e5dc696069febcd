/*
 * What the three-layer demo should show, worked out a pixel at a time from the painted scene.
 * It knows nothing of the guest's packed data, masks, pointers or code.
 */
#ifndef THREE_LAYER_PICTURE_H
#define THREE_LAYER_PICTURE_H

#include "art/scene.h"

enum { WIDTH = 320, HEIGHT = 200, LAYERS = 3 };

typedef struct {
    int speeds[LAYERS];
    bool ripple;
    int steering; /* -1 for left, 1 for right */
} controls;

typedef struct {
    int positions[LAYERS];
    int ripples;                    /* pictures so far that had them */
    uint32_t pixels[HEIGHT][WIDTH]; /* 0xRRGGBB */
} picture;

const scene *picture_scene(void);
void picture_first(picture *shown, const controls *held);
void picture_next(picture *shown, const controls *held);

/* The near layer's ink at a place on the screen. */
uint8_t picture_near_ink(const picture *shown, int x, int y);
uint32_t picture_colour(int y, uint8_t ink);

#endif
