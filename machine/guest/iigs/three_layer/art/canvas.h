/*
 * Drawing on a layer that wraps from its right edge to its left. It is all in whole numbers, so
 * that every host builds the same ROM.
 */
#ifndef ART_CANVAS_H
#define ART_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

enum { CANVAS_MAX_WIDTH = 672, CANVAS_MAX_HEIGHT = 256 };

typedef struct {
    int width, height;
    int top; /* how many of its rows lie above y = 0 */
    uint8_t pixels[CANVAS_MAX_HEIGHT][CANVAS_MAX_WIDTH];
} canvas;

typedef struct {
    int x, y;
} point;

/* A parabola that leaves `from` towards `towards`, and tapers on its way to `to`. */
typedef struct {
    point from, towards, to;
    int from_width, to_width;
} stroke;

/* Zero above and below the canvas. */
uint8_t canvas_at(const canvas *layer, int x, int y);
void canvas_plot(canvas *layer, int x, int y, uint8_t ink);
void canvas_box(canvas *layer, int x, int y, int width, int height, uint8_t ink);
/* A box that reaches `reach` pixels to each side of column x. */
void canvas_bar(canvas *layer, int x, int y, int reach, int height, uint8_t ink);
void canvas_oval(canvas *layer, int x, int y, int radius_x, int radius_y, uint8_t ink);
void canvas_stroke(canvas *layer, stroke line, uint8_t ink);
/* Draws rows of text, up to a NULL: a character in `keys` stands for the same place in `inks`. */
void canvas_stamp(canvas *layer, int x, int y, const char *const *rows, const char *keys,
                  const uint8_t *inks);

/* The point `step` of `steps` along a stroke. */
point canvas_along(stroke line, int step, int steps);
/* A number from 0 to range - 1 that depends on the first two alone. */
int canvas_random(int a, int b, int range);
/* A smooth wander from 0 to 255, which turns every `span` and repeats after `period`. */
int canvas_noise(int x, int span, int period, int seed);
/*
 * Whether a pixel is set in a shade of `eighths`. The pattern repeats every two pixels across,
 * the smallest step of a scroll, so it does not shimmer.
 */
bool canvas_dither(int x, int y, int eighths);

#endif
