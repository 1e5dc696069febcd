#include "picture.h"

#include <stdlib.h>
#include <string.h>

enum { STEERED_LINES = 4 };

static const scene *scene_of(const picture *shown) {
    static scene scenes[SCENE_COUNT];
    scene *art = &scenes[shown->built.scene];
    if (art->far.width == 0)
        scene_paint(art, (scene_name)shown->built.scene);
    return art;
}

static const canvas *animation(void) {
    static canvas sheet;
    if (sheet.width == 0)
        animated_paint(&sheet);
    return &sheet;
}

static int wrap(int value, int size) {
    return (value % size + size) % size;
}

/* Layers move by the byte. */
static int left_edge(const picture *shown, int layer) {
    return shown->positions[layer] - wrap(shown->positions[layer], 2);
}

static bool is_visible(const picture *shown, int layer) {
    return layer < shown->built.layers &&
           (shown->built.show == 0 || shown->built.show == layer + 1);
}

static point near_point(const picture *shown, int x, int y) {
    return (point){wrap(left_edge(shown, 0) + x, SCENE_NEAR_WIDTH),
                   SCENE_NEAR_TOP + shown->top + y};
}

static int animated_tile(const picture *shown, point at) {
    if (!shown->built.animated_tiles || !is_visible(shown, 0))
        return -1;
    return scene_of(shown)->animated[at.y / TILE_SIZE][at.x / TILE_SIZE] - 1;
}

bool picture_is_animated(const picture *shown, int x, int y) {
    return animated_tile(shown, near_point(shown, x, y)) >= 0;
}

uint8_t picture_near_ink(const picture *shown, int x, int y) {
    point at = near_point(shown, x, y);
    int tile = animated_tile(shown, at);
    if (tile >= 0)
        return canvas_at(animation(), tile * TILE_SIZE + at.x % TILE_SIZE,
                         shown->frame % ANIMATED_FRAMES * TILE_SIZE + at.y % TILE_SIZE);
    if (!is_visible(shown, 0))
        return INK_CLEAR;
    return scene_of(shown)->near[shown->pose % SCENE_POSES].pixels[at.y][at.x];
}

static uint8_t far_ink(const picture *shown, int x, int y) {
    const scene *art = scene_of(shown);
    int width = 4 * shown->built.bg2_width;
    if (width < SCENE_FAR_WIDTH)
        x = art->fold - 1 - abs(2 * wrap(x, width) + 1 - width) / 2;
    return canvas_at(&art->far, x, art->far_rows[y]);
}

uint32_t picture_colour(const picture *shown, int y, uint8_t ink) {
    const scene *art = scene_of(shown);
    uint32_t colour = art->palettes[art->line_palettes[y]][ink];
    return ((colour & 0xF00) << 8 | (colour & 0xF0) << 4 | (colour & 0xF)) * 17;
}

static void compose(picture *shown, bool ripple) {
    const scene *art = scene_of(shown);
    for (int y = 0; y < HEIGHT; y++) {
        int sway = ripple ? 2 * art->sways[shown->ripples % SCENE_RIPPLE_PHASES][y] : 0;
        for (int x = 0; x < WIDTH; x++) {
            uint8_t ink = picture_near_ink(shown, x, y);
            if (ink == INK_CLEAR && is_visible(shown, 1))
                ink = canvas_at(&art->middle, left_edge(shown, 1) + sway + x, art->middle_rows[y]);
            if (ink == INK_CLEAR && is_visible(shown, 2))
                ink = far_ink(shown, left_edge(shown, 2) + sway + x, y);
            shown->pixels[y][x] = picture_colour(shown, y, ink);
        }
    }
    shown->ripples += ripple;
}

void picture_first(picture *shown, const controls *held) {
    *shown = (picture){.built = held->built, .direction = 1};
    compose(shown, held->ripple);
}

static void move(picture *shown, const controls *held) {
    point steering = held->steering;
    for (int layer = 0; layer < LAYERS; layer++)
        shown->positions[layer] += held->speeds[layer] * (steering.x ? 2 * steering.x : 1);
    shown->top += steering.y ? STEERED_LINES * steering.y : shown->direction * held->vertical_speed;
    if (abs(shown->top) >= SCENE_NEAR_TOP) {
        shown->direction = shown->top > 0 ? -1 : 1;
        shown->top = -shown->direction * SCENE_NEAR_TOP;
    }
    shown->pose += held->changing_tiles;
    shown->frame++;
}

void picture_next(picture *shown, const controls *held) {
    if (memcmp(&shown->built, &held->built, sizeof(held->built)) == 0)
        move(shown, held);
    else {
        shown->built = held->built;
        shown->pose = shown->frame = 0;
    }
    compose(shown, held->ripple);
}
