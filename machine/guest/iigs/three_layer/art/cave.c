/* The cave. Its middle and far layers hold the ceiling alone, and the floor's lines mirror it. */
#include "art/scene.h"

#include <stdlib.h>

enum {
    HALF = SCENE_LINES / 2,
    MIDDLE_ROWS = 87,
    NEAR_PERIOD = SCENE_NEAR_WIDTH / 3, /* the rock repeats, and so shares its tiles */
    WATERFALL_COLUMN = 21,
};

typedef struct {
    uint8_t shade, body, edge;
} rock;

/* A cone with a flared root, lit from the right. A negative length grows upwards. */
static void paint_spike(canvas *layer, point root, int reach, int length, rock inks) {
    int rows = abs(length);
    for (int step = 0; step < rows; step++) {
        int left = rows - step;
        int half = reach * left * (2 * left + rows) / (3 * rows * rows) +
                   (left > 6) * canvas_noise(step, 4, 256, length) / 110;
        int y = root.y + (length < 0 ? -step : step);
        for (int dx = -half; dx <= half; dx++) {
            bool lit = canvas_dither(root.x + dx, y, 3 + dx * 10 / (half + 1));
            canvas_plot(layer, root.x + dx, y, lit ? inks.body : inks.shade);
        }
        canvas_plot(layer, root.x + half, y, inks.edge);
    }
}

static void paint_far(canvas *layer) {
    static const struct {
        int count, roof, reach, length;
        rock inks;
    } ranks[] = {
        {28, 56, 7, 46, {INK_LOW_SKY, INK_LOW_SKY, INK_GLOW}},
        {16, 38, 11, 54, {INK_CLOUD, INK_CLOUD, INK_LOW_SKY}},
        {12, 18, 15, 58, {INK_SLOPE_SHADE, INK_SLOPE, INK_CLOUD}},
    };
    layer->width = SCENE_FAR_WIDTH;
    layer->height = HALF;
    for (int rank = 0; rank < 3; rank++) {
        int spacing = SCENE_FAR_WIDTH / ranks[rank].count;
        for (int x = 0; x < SCENE_FAR_WIDTH; x++)
            canvas_box(layer, x, 0, 1,
                       ranks[rank].roof + canvas_noise(x, 12, SCENE_FAR_WIDTH, rank) / 32,
                       ranks[rank].inks.shade);
        for (int i = 0; i < ranks[rank].count; i++) {
            point root = {i * spacing + canvas_random(i, rank, spacing), ranks[rank].roof - 4};
            int length = ranks[rank].length * (40 + canvas_random(rank, i, 70)) / 100;
            paint_spike(layer, root, ranks[rank].reach, length, ranks[rank].inks);
        }
    }
    for (int spark = 0; spark < 60; spark++)
        canvas_plot(layer, canvas_random(spark, 11, SCENE_FAR_WIDTH), canvas_random(spark, 12, 70),
                    spark % 4 ? INK_GLOW : INK_SUN);
}

/* Spikes that reach the last row become pillars, since the lines between repeat that row. */
static void paint_middle(canvas *layer) {
    static const rock inks = {INK_ISLAND_SHADE, INK_ISLAND, INK_ISLAND_EDGE};
    static const struct {
        int x, reach, length;
    } spikes[] = {{18, 16, 52},  {96, 18, 46},  {60, 40, 150},  {150, 15, 66}, {176, 12, 40},
                  {226, 20, 74}, {262, 13, 44}, {300, 30, 128}, {352, 16, 58}, {384, 12, 38},
                  {424, 22, 80}, {456, 12, 48}, {488, 14, 62}};
    layer->width = SCENE_MIDDLE_WIDTH;
    layer->height = MIDDLE_ROWS;
    for (int x = 0; x < SCENE_MIDDLE_WIDTH; x++)
        canvas_box(layer, x, 1, 1, 12 + canvas_noise(x, 16, SCENE_MIDDLE_WIDTH, 3) / 20,
                   INK_ISLAND_SHADE);
    for (size_t i = 0; i < sizeof(spikes) / sizeof(spikes[0]); i++)
        paint_spike(layer, (point){spikes[i].x, 1}, spikes[i].reach, spikes[i].length, inks);
}

static int floor_line(int x) {
    return 178 + canvas_noise(x, 28, NEAR_PERIOD, 4) / 20;
}

static void paint_crystals(canvas *layer, int x) {
    static const point tips[] = {{-11, 11}, {10, 13}, {-5, 19}, {3, 24}};
    int foot = floor_line(x) + 3;
    for (size_t i = 0; i < sizeof(tips) / sizeof(tips[0]); i++) {
        point tip = {x + tips[i].x, foot - tips[i].y};
        stroke shard = {{x + tips[i].x / 3, foot}, {x + tips[i].x * 2 / 3, tip.y + 6}, tip, 6, 1};
        canvas_stroke(layer, shard, INK_MID);
        shard.from_width = 1;
        canvas_stroke(layer, shard, INK_BRIGHT);
    }
}

static void paint_near_rock(canvas *layer, int left) {
    static const rock inks = {INK_BLACK, INK_BLACK, INK_DARK};
    for (int x = left; x < left + NEAR_PERIOD; x++) {
        int roof = 3 + canvas_noise(x, 14, NEAR_PERIOD, 9) / 28;
        canvas_box(layer, x, -SCENE_NEAR_TOP, 1, SCENE_NEAR_TOP + roof, INK_BLACK);
        canvas_plot(layer, x, roof, INK_DARK);
        for (int y = floor_line(x); y < SCENE_NEAR_HEIGHT; y++)
            canvas_plot(layer, x, y,
                        canvas_dither(x, y, 9 - (y - floor_line(x))) ? INK_DARK : INK_BLACK);
    }
    paint_spike(layer, (point){left + 30, 0}, 16, 48, inks);
    paint_spike(layer, (point){left + 52, 0}, 9, 28, inks);
    paint_spike(layer, (point){left + 126, 0}, 12, 36, inks);
    paint_spike(layer, (point){left + 26, 194}, 16, -56, inks);
    paint_crystals(layer, left + 66);
    paint_crystals(layer, left + 204);
}

static void paint_torch(canvas *layer, int x, int pose) {
    int top = floor_line(x) - 34;
    point tip = {x + canvas_random(pose, 1, 7) - 3, top - 12 - canvas_random(pose, 2, 5)};
    stroke flame = {{x, top - 2}, {2 * x - tip.x, top - 8}, tip, 7, 1};
    canvas_stroke(layer, flame, INK_RED);
    flame.from_width = 3;
    flame.to = canvas_along(flame, 2, 3);
    canvas_stroke(layer, flame, INK_LAMP);
    canvas_bar(layer, x, top, 4, 3, INK_BLACK);
    canvas_bar(layer, x, top, 1, 38, INK_BLACK);
}

static void paint_near(scene *art) {
    canvas *base = &art->near[0];
    *base = (canvas){.width = SCENE_NEAR_WIDTH, .height = SCENE_NEAR_HEIGHT, .top = SCENE_NEAR_TOP};
    for (int left = 0; left < SCENE_NEAR_WIDTH; left += NEAR_PERIOD)
        paint_near_rock(base, left);
    for (int pose = SCENE_POSES - 1; pose >= 0; pose--) {
        art->near[pose] = *base;
        for (int left = 0; left < SCENE_NEAR_WIDTH; left += NEAR_PERIOD)
            paint_torch(&art->near[pose], left + 120, (pose + left / 64) % SCENE_POSES);
    }

    for (int row = 0; row < TILE_ROWS; row++)
        for (int column = WATERFALL_COLUMN; column < TILE_COLUMNS; column += TILE_COLUMNS / 3) {
            art->animated[row][column] = 1 + ANIMATED_WATERFALL;
            art->animated[row][column + 1] = 2 + ANIMATED_WATERFALL;
        }
    animated_scatter(art, ANIMATED_FIREFLY, ANIMATED_GLINT - ANIMATED_FIREFLY, 50, 30, 170);
}

static uint16_t blend(int from, int to, int step) {
    enum { STEPS = SCENE_PALETTES - 1 };
    int colour = 0;
    for (int shift = 0; shift < 12; shift += 4) {
        int sum = (from >> shift & 15) * (STEPS - step) + (to >> shift & 15) * step;
        colour |= (sum + STEPS / 2) / STEPS << shift;
    }
    return (uint16_t)colour;
}

/* The light is strongest at the middle of the screen. */
static void choose_colours(scene *art) {
    static const uint16_t outer[INK_COUNT] = {0x025, 0x025, 0x38B, 0xAEF, 0x013, 0x013,
                                              0x002, 0x102, 0x113, 0x236, 0xE42, 0xFD6,
                                              0x001, 0x225, 0x93C, 0xEAF};
    static const uint16_t inner[INK_COUNT] = {0x7EE, 0x4BC, 0xBFF, 0xEFF, 0x28A, 0x269,
                                              0x157, 0x124, 0x247, 0x6BD, 0xE42, 0xFD6,
                                              0x001, 0x347, 0x93C, 0xEAF};
    for (int palette = 0; palette < SCENE_PALETTES; palette++)
        for (int ink = 0; ink < INK_COUNT; ink++)
            art->palettes[palette][ink] = blend(outer[ink], inner[ink], palette);
}

void cave_paint(scene *art) {
    paint_near(art);
    paint_middle(&art->middle);
    paint_far(&art->far);
    art->fold = SCENE_FAR_WIDTH / 2;
    choose_colours(art);
    for (int line = 0; line < SCENE_LINES; line++) {
        int row = line < HALF ? line : SCENE_LINES - 1 - line;
        int dithered = row + row % 2 * 3;
        art->far_rows[line] = (uint8_t)row;
        art->middle_rows[line] = (uint8_t)(row + 1 < MIDDLE_ROWS ? row + 1 : MIDDLE_ROWS - 1);
        art->line_palettes[line] = (uint8_t)(dithered * SCENE_PALETTES / (HALF + 3));
    }
}
