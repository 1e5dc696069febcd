/* The lake's BG2: the sky, the sun, clouds and mountains. */
#include "art/scene.h"

#include <stdlib.h>

enum { WIDTH = SCENE_FAR_WIDTH, SUN_X = 196, SUN_Y = 92, SUN_RADIUS = 21 };

typedef struct {
    int x, top;
    int reach;  /* from the summit to the foot, across */
    int crater; /* half the width of the summit */
    int snow;   /* rows of it */
} mountain;

static void paint_sky(canvas *layer) {
    for (int y = 0; y < SCENE_HORIZON; y++)
        canvas_box(layer, 0, y, WIDTH, 1, colours_sky_ink(y));

    for (int star = 0; star < 70; star++) {
        int x = canvas_random(star, 1, WIDTH);
        int y = canvas_random(star, 2, 48) * canvas_random(star, 3, 48) / 44 + 1;
        if (star % 18 == 0) {
            canvas_bar(layer, x, y, 1, 1, INK_GLOW);
            canvas_bar(layer, x, y - 1, 0, 3, INK_GLOW);
        }
        canvas_plot(layer, x, y, star % 3 ? INK_GLOW : INK_SUN);
    }
}

static void paint_sun(canvas *layer) {
    static const struct {
        int radius, eighths;
    } halos[] = {{SUN_RADIUS + 13, 1}, {SUN_RADIUS + 9, 2}, {SUN_RADIUS + 5, 4}};
    for (int ring = 0; ring < 3; ring++) {
        int radius = halos[ring].radius;
        for (int dy = -radius; dy <= radius; dy++)
            for (int dx = -2 * radius; dx <= 2 * radius; dx++)
                if (dx * dx * 5 / 9 + dy * dy <= radius * radius &&
                    canvas_dither(SUN_X + dx, SUN_Y + dy, halos[ring].eighths))
                    canvas_plot(layer, SUN_X + dx, SUN_Y + dy, INK_GLOW);
    }
    /* A pixel is taller than it is wide. */
    canvas_oval(layer, SUN_X, SUN_Y, SUN_RADIUS * 6 / 5 + 2, SUN_RADIUS + 2, INK_GLOW);
    canvas_oval(layer, SUN_X, SUN_Y, SUN_RADIUS * 6 / 5, SUN_RADIUS, INK_SUN);
}

/* A bank of long wisps, lit from below. */
static void paint_cloud(canvas *layer, int x, int y, int reach, int wisps) {
    for (int wisp = 0; wisp < wisps; wisp++) {
        int length = reach / 3 + canvas_random(wisp, x, reach / 2);
        int across = x + canvas_random(wisp, y, 2 * (reach - length)) - (reach - length);
        int down = y - 2 * (wisps - 1 - wisp);
        for (int dx = -length; dx <= length; dx++) {
            int bulge = (length * length - dx * dx) * 256 / (length * length);
            int height = bulge * (300 + canvas_noise(across + dx, 7, WIDTH, down) * 2) / 40000;
            canvas_box(layer, across + dx, down - height, 1, height, INK_CLOUD);
            if (bulge > 60 || dx % 2)
                canvas_plot(layer, across + dx, down, INK_GLOW);
            if (bulge > 170 && canvas_dither(across + dx, down - 1, 4))
                canvas_plot(layer, across + dx, down - 1, INK_GLOW);
        }
    }
}

/* Steep at the summit and gentle at the foot. */
static int skyline(mountain peak, int dx) {
    int along = abs(dx) > peak.crater ? abs(dx) - peak.crater : 0;
    int left = peak.reach - along;
    int height =
        (SCENE_HORIZON - peak.top) * left * (2 * left + peak.reach) / (3 * peak.reach * peak.reach);
    return SCENE_HORIZON - height + canvas_noise(peak.x + dx, 6, WIDTH, peak.top) / 100;
}

static void paint_mountain(canvas *layer, mountain peak) {
    int sunward = peak.x < SUN_X ? 1 : -1;
    for (int dx = -peak.reach; dx <= peak.reach; dx++)
        for (int y = skyline(peak, dx); y < SCENE_HORIZON; y++) {
            /* Ridges and gullies fan out from the summit. */
            int down = y - peak.top;
            int bearing = dx * sunward * 64 / (down + 2 * peak.crater + 3) +
                          canvas_noise(y, 4, 256, peak.x) / 24;
            int ridge = canvas_noise(bearing, 8, 1000, peak.x);
            bool lit = bearing + (ridge - 128) / 3 > 18;
            bool snow = down * 256 < peak.snow * (130 + canvas_noise(bearing, 8, 1000, 7) * 2 / 3);
            uint8_t rock = lit ? INK_SLOPE : INK_SLOPE_SHADE;
            canvas_plot(layer, peak.x + dx, y, !snow ? rock : lit ? INK_GLOW : INK_CLOUD);
        }
}

static void paint_mist(canvas *layer) {
    for (int x = 0; x < WIDTH; x++) {
        int top = SCENE_HORIZON - 8 - canvas_noise(x, 28, WIDTH, 5) / 40;
        for (int y = top; y < SCENE_HORIZON; y++)
            if (canvas_at(layer, x, y) >= INK_SLOPE && canvas_dither(x, y, y - top))
                canvas_plot(layer, x, y, INK_CLOUD);
    }
}

int far_paint(canvas *layer) {
    static const mountain peaks[] = {
        {300, 80, 62, 0, 0},  {264, 94, 52, 0, 0},  {4, 90, 50, 0, 0},
        {96, 54, 128, 8, 26}, {236, 110, 48, 0, 0}, {30, 104, 44, 0, 0},
    };
    layer->width = WIDTH;
    layer->height = SCENE_HORIZON;
    paint_sky(layer);
    paint_sun(layer);
    paint_cloud(layer, 176, 47, 56, 4);
    paint_cloud(layer, 300, 62, 52, 4);
    paint_cloud(layer, 20, 38, 40, 2);
    paint_cloud(layer, 232, 86, 40, 2);
    paint_cloud(layer, 160, 99, 36, 1);
    paint_cloud(layer, 40, 76, 34, 2);
    for (size_t i = 0; i < sizeof(peaks) / sizeof(peaks[0]); i++)
        paint_mountain(layer, peaks[i]);
    paint_mist(layer);
    return SUN_X;
}
