/*
 * What the demo should show, composed pixel by pixel from its art. The model has no bitplanes, no
 * Copper and no memory of earlier pictures, so a trail or a bob that was not erased differs from
 * it.
 */
#ifndef FAST_BOBS_MODEL_H
#define FAST_BOBS_MODEL_H

#include "art.h"

#include <stdbool.h>

typedef enum { MODE_COPY, MODE_COOKIE, MODE_RESTORE, MODE_MIXED, MODES } bob_mode;
typedef enum { DRIVER_CPU, DRIVER_COPPER, DRIVERS } bob_driver;
typedef enum { SINGLE, DOUBLE, BUFFERINGS } bob_buffering;

typedef struct {
    int count, mode, driver, buffering, bltpri, speed, margin, spacing, jumps, fetch_width;
} bob_settings;

extern const bob_settings model_defaults;

typedef struct {
    landscape land;
    bob_image images[BOB_IMAGES];
} model_art;

/* Drawn on the first call. */
const model_art *model_get_art(void);

typedef struct {
    uint8_t ink[SCREEN_HEIGHT][SCREEN_WIDTH + WORD_PIXELS];
} model_layer;

typedef struct {
    model_layer whole;  /* every bob in full, over those drawn before it */
    model_layer copied; /* the same, except that a copy blanks the three words it touches */
    model_layer boxes;  /* 1 where any bob's three words lie */
    int cookies;
} model_bobs;

point model_bob_position(const bob_settings *settings, int bob, int picture);
void model_draw_bobs(const bob_settings *settings, int picture, model_bobs *out);
void model_draw_landscape(const bob_settings *settings, int picture, int y,
                          uint16_t colours[SCREEN_WIDTH]);

#endif
