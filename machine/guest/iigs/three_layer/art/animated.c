/* The animated tiles: fireflies, glints and a waterfall. */
#include "art/scene.h"

#include <stdlib.h>

static void paint_firefly(canvas *sheet, int x, int y, int frame) {
    static const point path[ANIMATED_FRAMES] = {{2, 2}, {3, 2}, {4, 2}, {5, 3},
                                                {5, 4}, {4, 5}, {3, 5}, {2, 4}};
    static const int glow[ANIMATED_FRAMES] = {0, 1, 2, 2, 1, 1, 0, 0};
    x += path[frame].x;
    y += path[frame].y;
    canvas_bar(sheet, x, y, glow[frame], 1, INK_LAMP);
    canvas_bar(sheet, x, y - glow[frame], 0, 2 * glow[frame] + 1, INK_LAMP);
    canvas_plot(sheet, x, y, glow[frame] ? INK_SUN : INK_LAMP);
}

static void paint_glint(canvas *sheet, int x, int y, int frame) {
    int reach = 4 - abs(frame - 4);
    canvas_box(sheet, x + 4 - reach, y + 2, 2 * reach, 1, reach > 2 ? INK_SUN : INK_GLOW);
    canvas_box(sheet, x + reach, y + 6, 4 - reach, 1, INK_GLOW);
}

static void paint_waterfall(canvas *sheet, int x, int y, int frame) {
    static const uint8_t streak[TILE_SIZE] = {INK_CLOUD, INK_CLOUD, INK_LOW_SKY, INK_LOW_SKY,
                                              INK_GLOW,  INK_GLOW,  INK_SUN,     INK_LOW_SKY};
    for (int across = 0; across < 2 * TILE_SIZE; across++)
        for (int down = 0; down < TILE_SIZE; down++) {
            int step = down + 3 * (ANIMATED_FRAMES - frame) + canvas_random(across, 1, TILE_SIZE);
            canvas_plot(sheet, x + across, y + down, streak[step % TILE_SIZE]);
        }
}

void animated_paint(canvas *sheet) {
    *sheet = (canvas){.width = ANIMATED_TILES * TILE_SIZE, .height = ANIMATED_FRAMES * TILE_SIZE};
    for (int frame = 0; frame < ANIMATED_FRAMES; frame++) {
        int y = frame * TILE_SIZE;
        for (int tile = ANIMATED_FIREFLY; tile < ANIMATED_GLINT; tile++)
            paint_firefly(sheet, tile * TILE_SIZE, y, (frame + tile) % ANIMATED_FRAMES);
        for (int tile = ANIMATED_GLINT; tile < ANIMATED_WATERFALL; tile++)
            paint_glint(sheet, tile * TILE_SIZE, y, (frame + 3 * tile) % ANIMATED_FRAMES);
        paint_waterfall(sheet, ANIMATED_WATERFALL * TILE_SIZE, y, frame);
    }
}

static bool is_empty(const scene *art, int row, int column) {
    for (int pose = 0; pose < SCENE_POSES; pose++)
        for (int y = row * TILE_SIZE; y < (row + 1) * TILE_SIZE; y++)
            for (int x = column * TILE_SIZE; x < (column + 1) * TILE_SIZE; x++)
                if (art->near[pose].pixels[y][x] != INK_CLEAR)
                    return false;
    return art->animated[row][column] == 0;
}

void animated_scatter(scene *art, int first, int kinds, int count, int top, int bottom) {
    for (int i = 0; i < count; i++) {
        int row = (SCENE_NEAR_TOP + top + canvas_random(i, top, bottom - top)) / TILE_SIZE;
        int column = canvas_random(bottom, i, TILE_COLUMNS);
        if (is_empty(art, row, column))
            art->animated[row][column] = (uint8_t)(1 + first + i % kinds);
    }
}
