/* The lake's BG1: islands, a pagoda, a bridge, a gate in the water, boats and geese. */
#include "art/scene.h"

#include <stdlib.h>

enum { WIDTH = SCENE_MIDDLE_WIDTH, WATER = SCENE_HORIZON };

typedef struct {
    int x, reach, height;
} island;

static int ground(island land, int dx) {
    int bulge = (land.reach * land.reach - dx * dx) * 256 / (land.reach * land.reach);
    return WATER - 1 -
           bulge * land.height * (640 + canvas_noise(land.x + dx, 8, WIDTH, 1)) / 200000;
}

static void paint_fir(canvas *layer, int x, int foot, int height) {
    for (int down = 0; down < height; down++) {
        int reach = down / 4 + (down % 3 == 2 && down > 3);
        canvas_bar(layer, x, foot - height + down, reach, 1, INK_ISLAND_SHADE);
        if (down % 3 != 0)
            canvas_box(layer, x + 1, foot - height + down, reach, 1, INK_ISLAND);
    }
}

static void paint_island(canvas *layer, island land, int firs) {
    for (int fir = 0; fir < firs; fir++) {
        int dx = (2 * fir + 1 - firs) * land.reach * 5 / (6 * firs) + canvas_random(fir, land.x, 4);
        paint_fir(layer, land.x + dx, ground(land, dx) + 3, 11 + canvas_random(land.x, fir, 12));
    }
    for (int dx = -land.reach; dx <= land.reach; dx++) {
        int x = land.x + dx;
        int top = ground(land, dx);
        for (int y = top; y < WATER; y++) {
            int crag = canvas_noise(x + (y - top) * 2, 4, WIDTH, y / 4);
            bool lit = y - top < crag / 28 && y < WATER - 2;
            canvas_plot(layer, x, y, lit ? INK_ISLAND : INK_ISLAND_SHADE);
        }
        if (ground(land, dx + 2) > top)
            canvas_plot(layer, x, top, INK_ISLAND_EDGE);
    }
}

/* A wind-bent pine, with its needles in flat pads. */
static void paint_pine(canvas *layer, int x, int foot, int height, int lean) {
    stroke trunk = {{x, foot}, {x + 2 * lean, foot - height / 2}, {x + lean, foot - height}, 3, 1};
    canvas_stroke(layer, trunk, INK_ISLAND_SHADE);
    for (int pad = 0; pad < 4; pad++) {
        point at = canvas_along(trunk, 6 - pad, 6);
        int across = at.x + (pad == 0 ? 0 : (pad % 2 ? 1 : -1) * (4 + pad));
        canvas_oval(layer, across, at.y - 1, 5 + pad / 2, 1, INK_ISLAND);
        canvas_bar(layer, across, at.y, 7 + pad / 2, 1, INK_ISLAND_SHADE);
        canvas_box(layer, across, at.y - 2, 4, 1, INK_ISLAND_EDGE);
    }
}

/* Five rows, with the eaves turned up. */
static void paint_roof(canvas *layer, int x, int eaves, int reach) {
    static const int insets[] = {0, 2, 6, 8};
    for (int up = 0; up < 4; up++) {
        canvas_bar(layer, x, eaves - up - 1, reach - insets[up], 1, INK_ISLAND);
        canvas_box(layer, x + reach - insets[up] - 2, eaves - up - 1, 3, 1, INK_ISLAND_EDGE);
    }
    canvas_bar(layer, x, eaves, reach - 2, 1, INK_ISLAND_SHADE);
    canvas_plot(layer, x - reach - 1, eaves - 2, INK_ISLAND);
    canvas_plot(layer, x + reach + 1, eaves - 2, INK_ISLAND_EDGE);
}

static void paint_storey(canvas *layer, int x, int floor, int reach) {
    canvas_bar(layer, x, floor - 6, reach, 6, INK_RED);
    canvas_box(layer, x - reach, floor - 6, 2, 6, INK_ISLAND_SHADE);
    canvas_bar(layer, x, floor - 6, reach, 1, INK_ISLAND_SHADE);
    for (int dx = -(reach - 3) / 3 * 3; dx <= reach - 3; dx += 3)
        canvas_box(layer, x + dx, floor - 4, 2, 3, INK_LAMP);
    paint_roof(layer, x, floor - 7, reach + 8);
}

static void paint_pagoda(canvas *layer, int x, int foot) {
    enum { STOREYS = 5, STOREY_HEIGHT = 11 };
    canvas_bar(layer, x, foot, 15, 4, INK_ISLAND);
    canvas_bar(layer, x, foot, 16, 1, INK_ISLAND_EDGE);
    for (int storey = 0; storey < STOREYS; storey++)
        paint_storey(layer, x, foot - storey * STOREY_HEIGHT, 10 - storey);
    int top = foot - STOREYS * STOREY_HEIGHT;
    canvas_bar(layer, x, top - 2, 2, 2, INK_ISLAND);
    canvas_bar(layer, x, top - 13, 0, 12, INK_ISLAND_SHADE);
    for (int ring = 0; ring < 4; ring++)
        canvas_bar(layer, x, top - 4 - 2 * ring, 1, 1, INK_ISLAND_SHADE);
    canvas_plot(layer, x, top - 14, INK_LAMP);
}

static void paint_bridge(canvas *layer, int left, int spans) {
    enum { SPAN = 36, HALF = SPAN / 2, PIER = 7 };
    for (int along = 0; along <= spans * SPAN; along++) {
        int x = left + along;
        int dx = along % SPAN - HALF;
        int rise = (HALF * HALF - dx * dx + 20) * 8 / (HALF * HALF);
        int deck = WATER - PIER - 3 - rise;
        canvas_box(layer, x, deck, 1, 3, INK_ISLAND_SHADE);
        canvas_plot(layer, x, deck, INK_RED);
        canvas_box(layer, x, deck - 3, 1, along % 3 ? 1 : 3, INK_RED);
    }
    for (int x = left; x <= left + spans * SPAN; x += SPAN) {
        canvas_bar(layer, x, WATER - PIER - 1, 2, PIER + 1, INK_ISLAND_SHADE);
        canvas_bar(layer, x, WATER - 3, 3, 3, INK_ISLAND_SHADE);
        canvas_box(layer, x + 1, WATER - PIER, 2, PIER - 2, INK_ISLAND);
        canvas_bar(layer, x, WATER - PIER - 11, 0, 10, INK_ISLAND_SHADE);
        canvas_bar(layer, x, WATER - PIER - 13, 1, 3, INK_LAMP);
        canvas_bar(layer, x, WATER - PIER - 14, 1, 1, INK_ISLAND_SHADE);
    }
}

static void paint_gate(canvas *layer, int x) {
    enum { TOP = WATER - 34, REACH = 23 };
    for (int side = -1; side <= 1; side += 2) {
        int post = x + side * 12;
        canvas_bar(layer, post, TOP + 3, 1, WATER - TOP, INK_RED);
        canvas_bar(layer, post - 2, TOP + 3, 0, WATER - TOP, INK_ISLAND_SHADE);
        canvas_bar(layer, post, WATER - 4, 2, 4, INK_ISLAND_SHADE);
    }
    canvas_bar(layer, x, TOP + 10, REACH - 5, 2, INK_RED);
    canvas_bar(layer, x, TOP + 12, REACH - 5, 1, INK_ISLAND_SHADE);
    canvas_bar(layer, x, TOP + 4, 1, 6, INK_ISLAND_SHADE);
    for (int dx = -REACH; dx <= REACH; dx++) {
        int top = TOP + 1 - dx * dx * 3 / (REACH * REACH - 60);
        canvas_box(layer, x + dx, top, 1, 2, INK_ISLAND_SHADE);
        if (abs(dx) < REACH - 2)
            canvas_box(layer, x + dx, top + 2, 1, 2, INK_RED);
    }
}

static void paint_boat(canvas *layer, int x) {
    static const char *const boat[] = {
        "..........#...........", ".......eee#ee.........",
        "......ooooooe.........", "......########........",
        ".....ooooooooe........", ".....ooooooooe........",
        ".....##########.......", "....ooooooooooe.......",
        "....ooooooooooe.......", "....###########.......",
        "....ooooooooooe.....#.", "#.........#........#*.",
        "###.......#...##..##..", ".###################..",
        "...###############....", NULL,
    };
    static const uint8_t inks[] = {INK_ISLAND_SHADE, INK_ISLAND_EDGE, INK_RED, INK_LAMP};
    canvas_stamp(layer, x, WATER - 15, boat, "#oe*", inks);
}

static void paint_geese(canvas *layer, int x, int y) {
    static const char *const wings_up[] = {"##.....##", "..##.##..", "....#....", NULL};
    static const char *const wings_down[] = {"..##.##..", ".#..#..#.", "#.......#", NULL};
    static const uint8_t inks[] = {INK_ISLAND_SHADE};
    static const point flock[] = {{0, 0}, {13, -5}, {15, 6}, {28, -8}, {33, 9}};
    for (int bird = 0; bird < 5; bird++)
        canvas_stamp(layer, x + flock[bird].x, y + flock[bird].y, bird % 3 ? wings_up : wings_down,
                     "#", inks);
}

void middle_paint(canvas *layer) {
    layer->width = WIDTH;
    layer->height = SCENE_HORIZON;

    paint_island(layer, (island){296, 58, 15}, 13);
    paint_pagoda(layer, 286, WATER - 17);
    paint_bridge(layer, 346, 3);
    paint_island(layer, (island){486, 40, 12}, 9);
    paint_storey(layer, 482, WATER - 9, 9);
    paint_island(layer, (island){52, 17, 22}, 0);
    paint_pine(layer, 52, WATER - 20, 20, 5);
    paint_island(layer, (island){76, 8, 9}, 0);
    paint_boat(layer, 108);
    paint_gate(layer, 192);
    paint_geese(layer, 150, 72);
    paint_geese(layer, 400, 80);
}
