#include "picture.h"

const scene *picture_scene(void) {
    static scene art;
    if (art.near.width == 0)
        scene_paint(&art);
    return &art;
}

static int round_down(int value, int step) {
    return value - (value % step + step) % step;
}

uint8_t picture_near_ink(const picture *shown, int x, int y) {
    return canvas_at(&picture_scene()->near, round_down(shown->positions[0], 4) + x, y);
}

uint32_t picture_colour(int y, uint8_t ink) {
    const scene *art = picture_scene();
    uint32_t colour = art->palettes[art->line_palettes[y]][ink];
    return ((colour & 0xF00) << 8 | (colour & 0xF0) << 4 | (colour & 0xF)) * 17;
}

static void compose(picture *shown, bool ripple) {
    const scene *art = picture_scene();
    for (int y = 0; y < HEIGHT; y++) {
        int sway = ripple ? 2 * art->sways[shown->ripples % SCENE_RIPPLE_PHASES][y] : 0;
        int middle_x = round_down(shown->positions[1], 2) + sway;
        int far_x = round_down(shown->positions[2], 2) + sway;
        for (int x = 0; x < WIDTH; x++) {
            uint8_t ink = picture_near_ink(shown, x, y);
            if (ink == INK_CLEAR)
                ink = canvas_at(&art->middle, middle_x + x, art->line_rows[y]);
            if (ink == INK_CLEAR)
                ink = canvas_at(&art->far, far_x + x, art->line_rows[y]);
            shown->pixels[y][x] = picture_colour(y, ink);
        }
    }
    shown->ripples += ripple;
}

void picture_first(picture *shown, const controls *held) {
    *shown = (picture){0};
    compose(shown, held->ripple);
}

void picture_next(picture *shown, const controls *held) {
    for (int layer = 0; layer < LAYERS; layer++)
        shown->positions[layer] += held->speeds[layer] * (held->steering ? 2 * held->steering : 1);
    compose(shown, held->ripple);
}
