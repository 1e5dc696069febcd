#include "art/scene.h"

#include <string.h>

/* Waves grow longer and higher towards the near shore. */
static int sway(int depth, int phase) {
    static const int wave[SCENE_RIPPLE_PHASES] = {0, 7, 10, 7, 0, -7, -10, -7};
    int angle = depth * 240 / (depth + 80) + canvas_random(depth, 1, 2);
    int height = wave[(angle + SCENE_RIPPLE_PHASES - phase) % SCENE_RIPPLE_PHASES] * (depth + 26);
    return (height + (height < 0 ? -300 : 300)) / 600;
}

void scene_paint(scene *art) {
    memset(art, 0, sizeof(*art));
    near_paint(&art->near);
    middle_paint(&art->middle);
    far_paint(&art->far);

    for (int line = 0; line < SCENE_HORIZON; line++)
        art->line_rows[line] = (uint8_t)line;
    for (int line = SCENE_HORIZON; line < SCENE_LINES; line++) {
        int depth = line - SCENE_HORIZON;
        art->line_rows[line] = (uint8_t)(SCENE_HORIZON - 1 - depth * 3 / 2);
        for (int phase = 0; phase < SCENE_RIPPLE_PHASES; phase++)
            art->sways[phase][line] = sway(depth, phase);
    }
    colours_choose(art);
}
