/*
 * What the demo should show, composed pixel by pixel from its art. The model has no bitplanes, no
 * Copper and no memory of earlier pictures, so a trail or a bitten neighbour differs from it.
 */
#ifndef FAST_BOBS_MODEL_H
#define FAST_BOBS_MODEL_H

#include "art.h"

typedef struct {
    landscape land;
    bob_image images[BOB_IMAGES];
    formation_bob bobs[MAX_BOBS];
} model_art;

typedef enum { MODEL_SCREEN, MODEL_BOBS, MODEL_LANDSCAPE, MODEL_VIEWS } model_view;

typedef struct {
    uint16_t colour[MODEL_VIEWS][SCREEN_HEIGHT][SCREEN_WIDTH];
} model_picture;

void model_load(model_art *art);
point model_bob_position(const model_art *art, int bob, int picture);
void model_compose(const model_art *art, int picture, int count, model_picture *out);

#endif
