#include "art/scene.h"

#include <string.h>

/* Waves grow longer and higher towards the near shore. */
static int sway(int depth, int phase) {
    static const int wave[SCENE_RIPPLE_PHASES] = {0, 7, 10, 7, 0, -7, -10, -7};
    int angle = depth * 240 / (depth + 80) + canvas_random(depth, 1, 2);
    int height = wave[(angle + SCENE_RIPPLE_PHASES - phase) % SCENE_RIPPLE_PHASES] * (depth + 26);
    return (height + (height < 0 ? -300 : 300)) / 600;
}

static void paint_lake(scene *art) {
    near_paint(art->near);
    middle_paint(&art->middle);
    art->fold = far_paint(&art->far);
    animated_scatter(art, ANIMATED_GLINT, ANIMATED_WATERFALL - ANIMATED_GLINT, 170, SCENE_HORIZON,
                     184);
    animated_scatter(art, ANIMATED_FIREFLY, ANIMATED_GLINT - ANIMATED_FIREFLY, 70, 16, 120);

    for (int line = 0; line < SCENE_HORIZON; line++)
        art->far_rows[line] = (uint8_t)line;
    for (int line = SCENE_HORIZON; line < SCENE_LINES; line++) {
        int depth = line - SCENE_HORIZON;
        art->far_rows[line] = (uint8_t)(SCENE_HORIZON - 1 - depth * 3 / 2);
        for (int phase = 0; phase < SCENE_RIPPLE_PHASES; phase++)
            art->sways[phase][line] = sway(depth, phase);
    }
    memcpy(art->middle_rows, art->far_rows, sizeof(art->middle_rows));
    colours_choose(art);
}

void scene_paint(scene *art, scene_name name) {
    memset(art, 0, sizeof(*art));
    if (name == SCENE_CAVE)
        cave_paint(art);
    else
        paint_lake(art);
}
