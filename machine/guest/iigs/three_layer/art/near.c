/* The lake's BG0: cherry trees, lanterns, a heron, reeds and the shore. */
#include "art/scene.h"

#include <stdlib.h>

enum { WIDTH = SCENE_NEAR_WIDTH };

static int shoreline(int x) {
    return 176 + canvas_noise(x, 84, WIDTH, 12) / 20 + canvas_noise(x, 14, WIDTH, 2) / 80;
}

/* ---- Trees ---- */

/* Three tones, each a little higher and smaller than the last, with petals round the edges. */
static void paint_blossom(canvas *layer, int x, int y, int size) {
    static const uint8_t tones[] = {INK_DARK, INK_MID, INK_BRIGHT};
    for (int tone = 0; tone < 3; tone++) {
        int reach = size * (6 - tone) / 4;
        int rise = size * (6 - tone - tone / 2) / 9 + 1;
        int seed = (x * 200 + y) * 3 + tone;
        int across = x + tone * size / 8;
        int down = y - tone * size / 5;
        if (tone < 2)
            canvas_oval(layer, across, down, reach - 2 - 2 * tone, rise - 1 - tone, tones[tone]);
        for (int petal = 0; petal < reach * rise * (tone < 2 ? 4 : 3) / 4; petal++) {
            int dx = canvas_random(petal, seed, 2 * reach + 1) - reach;
            int dy = canvas_random(seed, petal, 2 * rise + 1) - rise;
            if (dx * dx * rise * rise + dy * dy * reach * reach > reach * reach * rise * rise)
                continue;
            canvas_bar(layer, across + dx, down + dy, petal % 2, 1, tones[tone]);
            canvas_bar(layer, across + dx, down + dy - 1, 0, 2 + petal % 2, tones[tone]);
        }
    }
}

static stroke shifted(stroke line, int dx) {
    line.from.x += dx;
    line.towards.x += dx;
    line.to.x += dx;
    return line;
}

static void paint_bark(canvas *layer, stroke limb) {
    for (int mark = 0; mark < limb.from_width * 9; mark++) {
        int step = canvas_random(mark, limb.to.x, 100);
        int width = (limb.from_width * (100 - step) + limb.to_width * step) / 100;
        point at = canvas_along(limb, step, 100);
        int x = at.x + canvas_random(limb.to.x, mark, width / 2 + 1) - 2;
        for (int dx = 0; dx < 3; dx++)
            if (width > 5 && canvas_at(layer, x + dx, at.y) == INK_BLACK)
                canvas_plot(layer, x + dx, at.y, INK_DARK);
    }
}

/* Blossom grows along the outer part of a bough, on twigs to either side. */
static void paint_sprays(canvas *layer, stroke bough, int first, int stride) {
    int sprays = abs(bough.to.x - bough.from.x) / 11 + 2;
    for (int spray = first; spray < sprays; spray += stride) {
        point at = canvas_along(bough, sprays + 2 * spray + 2, 3 * sprays);
        point tip = {at.x + canvas_random(spray, at.x, 17) - 8,
                     at.y + (first ? -5 : 4) + canvas_random(at.x, spray, 11) - 7};
        canvas_stroke(layer, (stroke){at, {at.x, tip.y}, tip, 2, 1}, INK_BLACK);
        paint_blossom(layer, tip.x, tip.y, 7 + canvas_random(spray, at.y, 6));
    }
}

/* The first limb is the trunk. */
static void paint_tree(canvas *layer, const stroke *limbs, int count) {
    for (int i = 1; i < count; i++)
        paint_sprays(layer, limbs[i], 0, 2);
    for (int i = 0; i < count; i++)
        canvas_stroke(layer, shifted(limbs[i], 1), limbs[i].from_width > 8 ? INK_MID : INK_BLACK);
    for (int i = 0; i < count; i++)
        canvas_stroke(layer, limbs[i], INK_BLACK);
    for (int i = 0; i < count; i++)
        paint_bark(layer, limbs[i]);
    for (int i = 1; i < count; i++)
        paint_sprays(layer, limbs[i], 1, 2);
}

static void paint_trees(canvas *layer) {
    static const stroke old[] = {
        {{14, 196}, {44, 130}, {20, 78}, 27, 15}, {{20, 80}, {6, 44}, {30, -4}, 14, 7},
        {{24, 84}, {50, 30}, {150, 22}, 11, 1},   {{18, 74}, {-20, 30}, {-100, 30}, 10, 1},
        {{16, 40}, {60, 2}, {186, 10}, 6, 2},     {{16, 36}, {-20, 6}, {-126, 10}, 6, 2},
        {{44, 54}, {60, 44}, {72, 42}, 4, 1},     {{18, 30}, {30, 14}, {74, 12}, 4, 1},
        {{16, 50}, {0, 24}, {-36, 14}, 4, 1},     {{20, 24}, {10, 10}, {-12, 10}, 3, 1},
        {{18, 44}, {24, 30}, {44, 28}, 3, 1},
    };
    static const stroke young[] = {
        {{420, 196}, {388, 136}, {414, 84}, 18, 10}, {{414, 86}, {432, 50}, {410, 4}, 10, 4},
        {{412, 86}, {396, 40}, {316, 32}, 7, 1},     {{420, 70}, {450, 36}, {506, 38}, 7, 1},
        {{420, 36}, {390, 6}, {290, 12}, 5, 2},      {{422, 40}, {444, 8}, {520, 10}, 5, 1},
        {{420, 30}, {420, 16}, {384, 16}, 3, 1},     {{418, 24}, {430, 6}, {456, 20}, 3, 1},
    };
    paint_tree(layer, old, sizeof(old) / sizeof(old[0]));
    paint_tree(layer, young, sizeof(young) / sizeof(young[0]));
}

/* ---- Lanterns ---- */

static void hang_lantern(canvas *layer, int x, int y, int pose) {
    static const int swings[SCENE_POSES] = {0, 0, 1, 1, 0, 0, -1, -1};
    static const char *const lantern[] = {
        "...#####...", "..rrrrrrr..", ".rrr***rrr.", "rrrrrrrrrrr", "rr*******rr",
        "rr*******rr", "rrrr***rrrr", "rr*******rr", "rrr*****rrr", ".rrrrrrrrr.",
        "..rrrrrrr..", "...#####...", ".....r.....", ".....r.....", NULL,
    };
    static const uint8_t inks[] = {INK_BLACK, INK_RED, INK_LAMP};
    int swing = swings[pose % SCENE_POSES];
    point hook = {x, y};
    while (hook.y > 0 && canvas_at(layer, x, hook.y - 1) == INK_CLEAR)
        hook.y--;
    canvas_stroke(layer, (stroke){hook, {x, (hook.y + y) / 2}, {x + swing, y}, 1, 1}, INK_BLACK);
    canvas_stamp(layer, x + swing - 5, y, lantern, "#r*", inks);
}

static void paint_stone(canvas *layer, int x, int y, int reach, int height) {
    canvas_bar(layer, x, y, reach, height, INK_BLACK);
    canvas_box(layer, x + reach / 3, y, reach - reach / 3, height - 1, INK_DARK);
    canvas_box(layer, x + reach, y, 1, height, INK_MID);
}

static void paint_stone_lantern(canvas *layer, int x, int top) {
    static const int roof[] = {1, 2, 3, 3, 2, 3, 5, 7, 9, 12, 16, 18, 17};
    for (int down = 0; down < 13; down++)
        paint_stone(layer, x, top + down, roof[down], down < 12 ? 2 : 1);
    paint_stone(layer, x, top + 13, 9, 12);
    canvas_bar(layer, x, top + 15, 5, 8, INK_RED);
    canvas_bar(layer, x, top + 16, 4, 7, INK_LAMP);
    canvas_bar(layer, x, top + 15, 0, 8, INK_BLACK);
    canvas_bar(layer, x, top + 18, 5, 1, INK_BLACK);
    paint_stone(layer, x, top + 25, 13, 4);
    paint_stone(layer, x, top + 29, 9, 2);
    paint_stone(layer, x, top + 31, 5, 24);
    paint_stone(layer, x, top + 52, 11, 20);
}

/* ---- The shore ---- */

static void paint_heron(canvas *layer, int x, int foot) {
    const stroke parts[] = {
        {{x, foot}, {x + 2, foot - 10}, {x, foot - 20}, 1, 1},
        {{x + 5, foot}, {x + 6, foot - 10}, {x + 2, foot - 20}, 1, 1},
        {{x - 3, foot - 26}, {x + 3, foot - 25}, {x + 14, foot - 15}, 9, 2},
        {{x - 5, foot - 27}, {x - 12, foot - 31}, {x - 7, foot - 36}, 5, 3},
        {{x - 7, foot - 36}, {x - 2, foot - 42}, {x - 8, foot - 44}, 2, 3},
        {{x - 8, foot - 44}, {x - 12, foot - 44}, {x - 20, foot - 42}, 3, 1},
        {{x - 6, foot - 45}, {x - 1, foot - 46}, {x + 2, foot - 42}, 1, 1},
    };
    for (size_t i = 0; i < sizeof(parts) / sizeof(parts[0]); i++)
        canvas_stroke(layer, parts[i], INK_BLACK);
    canvas_stroke(layer,
                  (stroke){{x - 2, foot - 28}, {x + 5, foot - 26}, {x + 11, foot - 19}, 3, 1},
                  INK_MID);
    canvas_plot(layer, x - 9, foot - 44, INK_LAMP);
}

static void paint_rock(canvas *layer, int x, int y, int size) {
    canvas_oval(layer, x + 1, y - 1, size, size / 2, INK_MID);
    canvas_oval(layer, x, y, size, size / 2, INK_DARK);
    canvas_oval(layer, x - size / 5, y + size / 5, size * 5 / 6, size / 2 - 1, INK_BLACK);
}

static void paint_reeds(canvas *layer, int x, int count) {
    for (int reed = 0; reed < count; reed++) {
        int root = x + canvas_random(reed, x, 3 * count) - 3 * count / 2;
        int foot = shoreline(root) + 3;
        int top = foot - 18 - canvas_random(x, reed, 30);
        int lean = (root - x) / 2 + canvas_random(reed, root, 13) - 4;
        bool flowers = reed % 3 == 0;
        stroke stem = {{root, foot}, {root, top + 6}, {root + lean, top}, flowers ? 1 : 3, 1};
        canvas_stroke(layer, stem, reed % 2 ? INK_DARK : INK_BLACK);
        if (flowers)
            canvas_stroke(layer,
                          (stroke){canvas_along(stem, 6, 10), canvas_along(stem, 7, 10),
                                   canvas_along(stem, 8, 10), 3, 3},
                          INK_BLACK);
    }
}

static void paint_tuft(canvas *layer, int x, int y, uint8_t ink) {
    for (int blade = -2; blade <= 2; blade++) {
        int height = 7 - abs(blade) - canvas_random(x, blade, 4);
        canvas_stroke(
            layer,
            (stroke){
                {x + blade, y}, {x + blade, y - height / 2}, {x + 2 * blade, y - height}, 1, 1},
            ink);
    }
}

static void paint_bank(canvas *layer) {
    for (int x = 0; x < WIDTH; x++) {
        int top = shoreline(x);
        for (int y = top; y < SCENE_NEAR_HEIGHT; y++)
            canvas_plot(layer, x, y, canvas_dither(x, y, 14 - (y - top)) ? INK_DARK : INK_BLACK);
        canvas_box(layer, x, top - canvas_random(x, 3, 3), 1, 2 + canvas_random(x, 4, 3), INK_MID);
    }
    for (int tuft = 0; tuft < 150; tuft++) {
        int x = canvas_random(tuft, 5, WIDTH);
        int down = 2 + tuft / 7;
        paint_tuft(layer, x, shoreline(x) + down, down < 12 && tuft % 3 ? INK_MID : INK_DARK);
    }
    for (int flower = 0; flower < 110; flower++) {
        int x = canvas_random(flower, 6, WIDTH);
        canvas_box(layer, x, shoreline(x) + canvas_random(flower, 7, 12), 1 + flower % 2, 1,
                   flower % 7 ? INK_BRIGHT : INK_LAMP);
    }
}

static void scatter_petals(canvas *layer) {
    for (int petal = 0; petal < 36; petal++) {
        int x = canvas_random(petal, 8, 200) + (petal % 2 ? -60 : 330);
        int y = 40 + canvas_random(petal, 9, 50);
        canvas_box(layer, x, y, 2, 1, INK_BRIGHT);
        canvas_plot(layer, x + petal % 3 - 1, y + 1, INK_MID);
    }
}

static void paint_still_life(canvas *layer) {
    paint_trees(layer);
    scatter_petals(layer);

    paint_stone_lantern(layer, 556, shoreline(556) - 58);
    paint_heron(layer, 250, shoreline(250) - 7);
    paint_rock(layer, 252, shoreline(252), 16);
    paint_rock(layer, 272, shoreline(272) + 1, 10);
    paint_rock(layer, 62, shoreline(62), 14);
    paint_rock(layer, 462, shoreline(462), 18);
    paint_reeds(layer, 112, 13);
    paint_reeds(layer, 318, 16);
    paint_reeds(layer, 508, 7);
    paint_reeds(layer, 622, 14);
    paint_bank(layer);
}

void near_paint(canvas poses[SCENE_POSES]) {
    poses[0] = (canvas){.width = WIDTH, .height = SCENE_NEAR_HEIGHT, .top = SCENE_NEAR_TOP};
    paint_still_life(&poses[0]);
    for (int pose = SCENE_POSES - 1; pose >= 0; pose--) {
        poses[pose] = poses[0];
        hang_lantern(&poses[pose], 128, 44, pose);
        hang_lantern(&poses[pose], 344, 56, pose + 3);
        hang_lantern(&poses[pose], 478, 60, pose + 5);
        hang_lantern(&poses[pose], 604, 52, pose + 6);
    }
}
