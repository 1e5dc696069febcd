/*
 * A lake at dusk. Bands cannot overlap, so each stands against a plain backdrop in the colour that
 * the band above ends in. The Copper gives seven inks new colours on the way down. The A1200
 * has eight more, which keep theirs, for the moon and an aurora.
 */
#include "art.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

enum {
    HIGH_CLOUDS_TOP = 48,
    LOW_CLOUDS_TOP = 68,
    MOUNTAINS_TOP = 82,
    HILLS_TOP = 132,
    FOREST_TOP = 148,
    LAKE_TOP = 174,
    SHORE_TOP = 202,
};

const landscape_band landscape_bands[LANDSCAPE_BANDS] = {
    {0, 0},
    {HIGH_CLOUDS_TOP, 8},
    {LOW_CLOUDS_TOP, 6},
    {MOUNTAINS_TOP, 4},
    {HILLS_TOP, 8},
    {FOREST_TOP, 16},
    {LAKE_TOP, 16},
    {LAKE_TOP + 6, 20},
    {LAKE_TOP + 9, 24},
    {LAKE_TOP + 12, 28},
    {LAKE_TOP + 15, 32},
    {LAKE_TOP + 19, 36},
    {LAKE_TOP + 23, 40},
    {SHORE_TOP, 48},
};

enum { NIGHT, BACKDROP, SHADE, BODY, LIGHT, SNOW_SHADE, SNOW, GLINT, MOON, AURORA = MOON + 4 };

/* ---- Colours ---- */

const uint16_t landscape_flat_palette[] = {0x001, 0x214, 0x426, 0x748, 0xC79, 0x98C, 0xFDD, 0xFED,
                                           0x557, 0x88A, 0xBBD, 0xEEF, 0x135, 0x166, 0x297, 0x6DA};

/* An ink fades from each of its keys to its next. */
typedef struct {
    int ink, line;
    uint16_t colour;
} colour_key;

static const colour_key colour_keys[] = {
    {NIGHT, 0, 0x001},

    {BACKDROP, 0, 0x002},
    {BACKDROP, 16, 0x113},
    {BACKDROP, 34, 0x214},
    {BACKDROP, 52, 0x426},
    {BACKDROP, 70, 0x737},
    {BACKDROP, 86, 0xB47},
    {BACKDROP, 100, 0xE77},
    {BACKDROP, 114, 0xFB8},
    {BACKDROP, HILLS_TOP - 1, 0xFB8},
    {BACKDROP, HILLS_TOP, 0x958},
    {BACKDROP, FOREST_TOP - 1, 0xB69},
    {BACKDROP, FOREST_TOP, 0x436},
    {BACKDROP, LAKE_TOP - 1, 0x748},
    {BACKDROP, LAKE_TOP, 0xB57},
    {BACKDROP, LAKE_TOP + 14, 0x637},
    {BACKDROP, SHORE_TOP, 0x326},
    {BACKDROP, SCREEN_HEIGHT, 0x214},

    {SHADE, 0, 0x436},
    {SHADE, HIGH_CLOUDS_TOP - 1, 0x436},
    {SHADE, HIGH_CLOUDS_TOP, 0x537},
    {SHADE, LOW_CLOUDS_TOP - 1, 0x848},
    {SHADE, LOW_CLOUDS_TOP, 0x948},
    {SHADE, MOUNTAINS_TOP - 1, 0xB58},
    {SHADE, MOUNTAINS_TOP, 0x526},
    {SHADE, 112, 0x426},
    {SHADE, HILLS_TOP - 1, 0x958},
    {SHADE, HILLS_TOP, 0x325},
    {SHADE, FOREST_TOP - 1, 0x436},
    {SHADE, FOREST_TOP, 0x113},
    {SHADE, LAKE_TOP, 0x113},
    {SHADE, LAKE_TOP + 6, 0x426},
    {SHADE, SHORE_TOP, 0x214},
    {SHADE, SCREEN_HEIGHT, 0x102},

    {BODY, 0, 0xA9C},
    {BODY, HIGH_CLOUDS_TOP - 1, 0xA9C},
    {BODY, HIGH_CLOUDS_TOP, 0x748},
    {BODY, MOUNTAINS_TOP - 1, 0xE78},
    {BODY, MOUNTAINS_TOP, 0x637},
    {BODY, 112, 0x637},
    {BODY, HILLS_TOP - 1, 0x958},
    {BODY, HILLS_TOP, 0x536},
    {BODY, FOREST_TOP - 1, 0x436},
    {BODY, FOREST_TOP, 0x225},
    {BODY, LAKE_TOP, 0x325},
    {BODY, SCREEN_HEIGHT, 0x113},

    {LIGHT, 0, 0xEDE},
    {LIGHT, HIGH_CLOUDS_TOP - 1, 0xEDE},
    {LIGHT, HIGH_CLOUDS_TOP, 0xA58},
    {LIGHT, MOUNTAINS_TOP - 1, 0xFB9},
    {LIGHT, MOUNTAINS_TOP, 0xB58},
    {LIGHT, 112, 0x947},
    {LIGHT, HILLS_TOP - 1, 0x958},
    {LIGHT, HILLS_TOP, 0x747},
    {LIGHT, FOREST_TOP - 1, 0x436},
    {LIGHT, FOREST_TOP, 0x336},
    {LIGHT, LAKE_TOP - 1, 0x224},
    {LIGHT, LAKE_TOP, 0xE88},
    {LIGHT, SHORE_TOP, 0x748},
    {LIGHT, SCREEN_HEIGHT, 0x325},

    {SNOW_SHADE, MOUNTAINS_TOP, 0x98C},
    {SNOW_SHADE, 116, 0x759},

    {SNOW, MOUNTAINS_TOP, 0xFDD},
    {SNOW, 116, 0xE9A},

    {GLINT, 0, 0xFFE},
    {GLINT, LAKE_TOP - 1, 0xFFE},
    {GLINT, LAKE_TOP, 0xFC9},
    {GLINT, SHORE_TOP, 0xC79},
};

static uint16_t mix(uint16_t from, uint16_t to, double amount, double rounding) {
    uint16_t mixed = 0;
    for (int shift = 0; shift < 12; shift += 4) {
        int start = from >> shift & 0xF, end = to >> shift & 0xF;
        mixed |= (int)(start + (end - start) * amount + rounding) << shift;
    }
    return mixed;
}

static uint16_t colour_at(int ink, int line) {
    const colour_key *before = NULL;
    for (size_t i = 0; i < sizeof(colour_keys) / sizeof(colour_keys[0]); i++) {
        const colour_key *key = &colour_keys[i];
        if (key->ink != ink)
            continue;
        if (key->line > line && !before)
            return key->colour;
        if (key->line > line) {
            /* Sixteen levels make coarse steps, so the backdrop's alternate where they meet. */
            double rounding = ink == BACKDROP ? 0.35 + 0.3 * (line % 2) : 0.5;
            double amount = (double)(line - before->line) / (key->line - before->line);
            return mix(before->colour, key->colour, amount, rounding);
        }
        before = key;
    }
    return before ? before->colour : landscape_flat_palette[ink];
}

/* ---- Drawing aids ---- */

/* From 0 up to 1, and always the same for the same arguments. */
static double chance(int seed, int index) {
    uint32_t bits = (uint32_t)seed * 0x9E3779B1U + (uint32_t)index * 0x85EBCA6BU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 13) * 0x297A2D39U;
    return (bits >> 8) / (double)(1 << 24);
}

static int wrap(int x) {
    return (x % LANDSCAPE_WIDTH + LANDSCAPE_WIDTH) % LANDSCAPE_WIDTH;
}

/* A wavering line from -1 to 1 that joins up with itself; `step` divides the landscape's width. */
static double waver(int seed, int x, int step) {
    int knot = wrap(x) / step;
    double from = chance(seed, knot), to = chance(seed, (knot + 1) % (LANDSCAPE_WIDTH / step));
    return 2 * (from + (to - from) * (wrap(x) % step) / step) - 1;
}

static double ripple(int x, int waves, double phase) {
    return sin(2 * M_PI * waves * x / LANDSCAPE_WIDTH + phase);
}

static int dither(int x, int y) {
    return (x + y) % 2 ? 1 : -1;
}

static void plot(landscape *land, int x, int y, int ink) {
    land->ink[y][wrap(x)] = ink;
}

static void draw_span(landscape *land, int left, int right, int y, int ink) {
    for (int x = left; x <= right; x++)
        plot(land, x, y, ink);
}

/* ---- The scene, from the top down ---- */

static void draw_stars(landscape *land) {
    for (int star = 0; star < 110; star++) {
        int x = (int)(chance(1, star) * LANDSCAPE_WIDTH);
        int y = 1 + (int)(pow(chance(2, star), 1.4) * (HIGH_CLOUDS_TOP - 2));
        if (star % 14 == 0) {
            draw_span(land, x - 1, x + 1, y, SHADE);
            plot(land, x, y - 1, SHADE);
            plot(land, x, y + 1, SHADE);
        }
        plot(land, x, y, star % 7 == 0 ? GLINT : SHADE + star % 2);
    }
}

/* A curtain of rays, brightest at its hem. */
static void draw_aurora(landscape *land) {
    for (int x = 0; x < LANDSCAPE_WIDTH; x++) {
        int hem = 34 + (int)(6 * ripple(x, 3, 1) + 3 * ripple(x, 8, 0));
        double strength = 3.4 + 1.2 * ripple(x, 2, -0.6) + 0.7 * waver(17, x, 3);
        for (int y = 0; y <= hem; y++) {
            double glow = strength - (hem - y) / 6.0 + 0.3 * dither(x, y);
            if (glow >= 1)
                plot(land, x, y, AURORA + (int)fmin(glow - 1, 3));
        }
    }
}

static void draw_moon(landscape *land) {
    enum { CENTRE_X = 194, CENTRE_Y = 25, RADIUS = 20 };
    static const struct {
        double x, y, radius;
    } craters[] = {{-0.35, -0.3, 0.26}, {0.15, 0.4, 0.2}, {-0.55, 0.35, 0.14}, {0.2, -0.5, 0.13}};

    for (int y = CENTRE_Y - RADIUS; y < CENTRE_Y + RADIUS; y++) {
        for (int x = CENTRE_X - RADIUS; x < CENTRE_X + RADIUS; x++) {
            double across = (x + 0.5 - CENTRE_X) / RADIUS, down = (y + 0.5 - CENTRE_Y) / RADIUS;
            double out = 1 - across * across - down * down;
            if (out < 0)
                continue;
            double lit = -0.85 * across + 0.35 * down + 0.4 * sqrt(out) + 0.05 * dither(x, y);
            for (size_t i = 0; i < sizeof(craters) / sizeof(craters[0]); i++)
                if (hypot(across - craters[i].x, down - craters[i].y) < craters[i].radius)
                    lit -= 0.25;
            if (AGA && lit > -0.1)
                plot(land, x, y, MOON + (lit > 0.15) + (lit > 0.38) + (lit > 0.6));
            else
                plot(land, x, y, SHADE + (lit > 0.1) + (lit > 0.45));
        }
    }
}

/* Heaps of puffs on flat bases, which the sun lights from below. */
static void draw_clouds(landscape *land, int top, int bottom, int count) {
    for (int cloud = 0; cloud < count; cloud++) {
        int centre = (int)((cloud + 0.5 * chance(top, cloud)) * LANDSCAPE_WIDTH / count);
        int reach = 26 + (int)(chance(top + 1, cloud) * 20);
        int base = bottom - 1 - (int)(chance(top + 2, cloud) * 5);
        for (int x = centre - reach; x <= centre + reach; x++) {
            double heap = 1 - pow((double)(x - centre) / reach, 2);
            double puffs = 0.55 + 0.45 * sqrt(fabs(ripple(x, 11, cloud)));
            int height = (int)((base - top) * heap * heap * puffs);
            for (int up = 0; up <= height; up++) {
                double depth = up + 0.8 * dither(x, base - up) - 1.5 * waver(top, x, 8);
                plot(land, x, base - up, depth < 2 ? LIGHT : depth < 6 ? BODY : SHADE);
            }
        }
    }
}

static void draw_mountain(landscape *land, int peak_x, int peak_y) {
    for (int x = peak_x - 80; x <= peak_x + 80; x++) {
        int away = abs(x - peak_x);
        double crags = 3 * waver(peak_x, x, 12) + 1.2 * waver(peak_y, x, 3);
        int skyline = peak_y + (int)fmax(0, 0.72 * away + crags * fmin(1, away / 8.0));
        double snowline = MOUNTAINS_TOP + 22 + 5 * waver(5, x, 4) + 2 * waver(6, x, 2);
        for (int y = skyline; y < HILLS_TOP; y++) {
            int below = y - peak_y;
            double ridge = peak_x + 0.2 * below + fmin(5, below / 2.0) * waver(peak_x, y, 6);
            double gully = waver(7, x + (x < ridge ? below : -below) / 2, 4);
            bool lit = x < ridge;
            if (y < snowline)
                plot(land, x, y, lit ? SNOW : SNOW_SHADE);
            else if (gully + 0.2 * dither(x, y) > 0.45)
                plot(land, x, y, BODY);
            else
                plot(land, x, y, lit ? LIGHT : SHADE);
        }
    }
}

static void draw_mountains(landscape *land) {
    static const point peaks[] = {{92, 20},  {205, 17}, {330, 22}, {40, 6},
                                  {280, 10}, {150, 1},  {376, 26}, {232, 30}};
    for (size_t i = 0; i < sizeof(peaks) / sizeof(peaks[0]); i++)
        draw_mountain(land, peaks[i].x, MOUNTAINS_TOP + peaks[i].y);
}

static void draw_hills(landscape *land) {
    for (int x = 0; x < LANDSCAPE_WIDTH; x++) {
        double skyline = HILLS_TOP + 7 + 4 * ripple(x, 3, 0) + 2.5 * ripple(x, 7, 1);
        double facing = -ripple(x, 3, M_PI_2) - 1.4 * ripple(x, 7, 1 + M_PI_2);
        for (int y = (int)skyline; y < FOREST_TOP; y++) {
            double lit = 2 * facing + 1.5 - (y - skyline) + 0.7 * dither(x, y);
            plot(land, x, y, lit > 0 ? LIGHT : lit > -4 ? BODY : SHADE);
        }
    }
}

static void draw_pine(landscape *land, int x, int top, int lit_ink, int ink) {
    for (int y = top; y < LAKE_TOP; y++) {
        int reach = (y - top) / 5 + (y - top) % 4 * (y - top + 6) / 22;
        draw_span(land, x - reach, x + reach, y, ink);
        draw_span(land, x - reach, x - reach / 2 - 1, y, lit_ink);
    }
}

static void draw_forest(landscape *land) {
    for (int x = 0; x < LANDSCAPE_WIDTH; x += 6)
        draw_pine(land, x, FOREST_TOP + 12 + (int)(4 * ripple(x, 4, 0) + 5 * chance(8, x)), BODY,
                  BODY);
    for (int x = 0; x < LANDSCAPE_WIDTH; x += 8)
        if (ripple(x, 3, 2) + chance(9, x) > 0.1)
            draw_pine(land, x + (int)(5 * chance(10, x)), FOREST_TOP + (int)(11 * chance(11, x)),
                      LIGHT, SHADE);
}

static void draw_lake(landscape *land) {
    enum { REFLECTION_LINES = 6 };
    for (int y = LAKE_TOP; y < SCREEN_HEIGHT; y++) {
        int out = y - LAKE_TOP;
        for (int wave = 0; wave < 9; wave++) {
            int x = (int)(chance(y, wave) * LANDSCAPE_WIDTH);
            int width = 3 + (int)(chance(-y, wave) * (8 + out / 2.0));
            draw_span(land, x, x + width, y, wave % 2 ? LIGHT : SHADE);
            if (wave == 1 && y < SHORE_TOP)
                draw_span(land, x + width / 3, x + width * 2 / 3, y, GLINT);
        }
        for (int x = 0; x < LANDSCAPE_WIDTH && out < REFLECTION_LINES; x++)
            if (land->ink[LAKE_TOP - 1 - 3 * out][wrap(x + 2 * dither(0, y))] == SHADE)
                plot(land, x, y, SHADE);
    }
}

static void draw_reed(landscape *land, int x, int height, double lean, bool has_head) {
    for (int up = 0; up < height; up++) {
        int bent = x + (int)lround(lean * up * up / height);
        bool thick = has_head && up > height - 7 && up < height - 1;
        draw_span(land, bent, bent + thick, SCREEN_HEIGHT - 1 - up, NIGHT);
    }
}

static void draw_shore(landscape *land) {
    enum { HEIGHT = SCREEN_HEIGHT - SHORE_TOP };
    for (int x = 0; x < LANDSCAPE_WIDTH; x++) {
        double bank = 4 + 2.5 * ripple(x, 4, 0) + 1.5 * waver(12, x, 8);
        for (int up = 0; up < bank; up++)
            plot(land, x, SCREEN_HEIGHT - 1 - up, NIGHT);
        if (chance(13, x) < 0.5 * ripple(x, 4, 0))
            draw_reed(land, x, HEIGHT - (int)(12 * chance(14, x)), chance(15, x) - 0.4,
                      chance(16, x) < 0.4);
    }
}

void landscape_draw(landscape *land) {
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        draw_span(land, 0, LANDSCAPE_WIDTH - 1, y, BACKDROP);
        for (int ink = 0; ink < INKS; ink++)
            land->palette[y][ink] = colour_at(ink, y);
    }
    if (AGA)
        draw_aurora(land);
    draw_stars(land);
    draw_moon(land);
    draw_clouds(land, HIGH_CLOUDS_TOP, LOW_CLOUDS_TOP, 3);
    draw_clouds(land, LOW_CLOUDS_TOP, MOUNTAINS_TOP, 4);
    draw_mountains(land);
    draw_hills(land);
    draw_forest(land);
    draw_lake(land);
    draw_shore(land);
}
