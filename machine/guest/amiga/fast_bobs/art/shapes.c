/* The bobs are solids given by their distance functions, which blend, and are ray-marched. */
#include "art.h"

#include <math.h>
#include <stdbool.h>

/* After the clear ink come a cool ramp, a warm ramp and white. */
enum { SHADES = (INKS - 2) / 2, COOL = 1, WARM = COOL + SHADES, WHITE = WARM + SHADES };

static const uint16_t seven_colours[] = {0x000, 0x046, 0x09B, 0x5EE, 0x921, 0xF71, 0xFD3, 0xFFF};
static const uint16_t fifteen_colours[] = {0x000, 0x024, 0x046, 0x068, 0x08A, 0x1AC, 0x3CD, 0x7EE,
                                           0x511, 0x821, 0xB31, 0xE51, 0xF81, 0xFB2, 0xFE5, 0xFFF};

const uint16_t *const shapes_palette = AGA ? fifteen_colours : seven_colours;

typedef struct {
    double x, y, z;
} vector;

/* A solid fits in the unit sphere, and is painted in a warm and a cool colour. */
typedef struct {
    double (*distance)(vector p);
    bool (*is_warm)(vector p);
} solid;

typedef struct {
    const solid *from, *to;
    double blend;
    double yaw_sin, yaw_cos, pitch_sin, pitch_cos;
} pose;

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length(vector v) {
    return sqrt(dot(v, v));
}

static double ball_distance(vector p) {
    return length(p) - 1;
}

static bool ball_is_warm(vector p) {
    return sin(3 * atan2(p.z, p.x) + 2.2 * p.y) > 0;
}

static double cube_distance(vector p) {
    const double flat = 0.48, rounding = 0.19;
    vector beyond = {fmax(fabs(p.x) - flat, 0), fmax(fabs(p.y) - flat, 0),
                     fmax(fabs(p.z) - flat, 0)};
    return length(beyond) - rounding;
}

/* A disc in the middle of each face. */
static bool cube_is_warm(vector p) {
    double out = fmax(fabs(p.x), fmax(fabs(p.y), fabs(p.z)));
    return dot(p, p) - out * out < 0.12;
}

static double ring_distance(vector p) {
    return hypot(hypot(p.x, p.y) - 0.67, p.z) - 0.33;
}

static bool ring_is_warm(vector p) {
    return cos(4 * atan2(p.y, p.x)) < 0.55;
}

/* An octahedron with its tips taken off. */
static double gem_distance(vector p) {
    return fmax((fabs(p.x) + fabs(p.y) + fabs(p.z) - 1.17) / sqrt(3), length(p) - 1);
}

static bool gem_is_warm(vector p) {
    return p.x * p.y * p.z > 0;
}

static const solid solids[] = {
    {ball_distance, ball_is_warm},
    {cube_distance, cube_is_warm},
    {ring_distance, ring_is_warm},
    {gem_distance, gem_is_warm},
};

enum { SOLIDS = sizeof(solids) / sizeof(solids[0]), IMAGES_PER_SOLID = BOB_IMAGES / SOLIDS };

static pose pose_at(int index) {
    enum { MORPH_IMAGES = IMAGES_PER_SOLID * 9 / 32 };
    int current = index / IMAGES_PER_SOLID;
    int into_morph = index % IMAGES_PER_SOLID - (IMAGES_PER_SOLID - MORPH_IMAGES);
    double turn = 2 * M_PI * index / BOB_IMAGES;
    double yaw = 3 * turn + 0.5, pitch = turn + 3.6;
    return (pose){
        .from = &solids[current],
        .to = &solids[(current + 1) % SOLIDS],
        .blend = fmax(into_morph, 0) / MORPH_IMAGES,
        .yaw_sin = sin(yaw),
        .yaw_cos = cos(yaw),
        .pitch_sin = sin(pitch),
        .pitch_cos = cos(pitch),
    };
}

static vector to_solid(const pose *at, vector p) {
    vector tilted = {p.x, p.y * at->pitch_cos - p.z * at->pitch_sin,
                     p.y * at->pitch_sin + p.z * at->pitch_cos};
    return (vector){tilted.x * at->yaw_cos - tilted.z * at->yaw_sin, tilted.y,
                    tilted.x * at->yaw_sin + tilted.z * at->yaw_cos};
}

static double distance_to(const pose *at, vector p) {
    vector local = to_solid(at, p);
    double from = at->from->distance(local);
    return at->blend > 0 ? from + (at->to->distance(local) - from) * at->blend : from;
}

/* Moves `p` away from the viewer until it meets the surface. */
static bool march(const pose *at, vector *p) {
    while (p->z > -1) {
        double distance = distance_to(at, *p);
        if (distance < 0.004)
            return true;
        p->z -= distance;
    }
    return false;
}

static vector normal_at(const pose *at, vector p) {
    const double step = 0.01;
    double here = distance_to(at, p);
    vector slope = {distance_to(at, (vector){p.x + step, p.y, p.z}) - here,
                    distance_to(at, (vector){p.x, p.y + step, p.z}) - here,
                    distance_to(at, (vector){p.x, p.y, p.z + step}) - here};
    double size = length(slope);
    return (vector){slope.x / size, slope.y / size, slope.z / size};
}

/* `dither` is 1 or -1, like the squares of a chessboard. */
static uint8_t shade(const pose *at, vector p, int dither) {
    const vector light = {-0.52, -0.60, 0.61}, halfway = {-0.29, -0.33, 0.898};
    vector normal = normal_at(at, p);
    if (dot(normal, halfway) > 0.972 + 0.008 * dither)
        return WHITE;

    /* During a morph the new paint sweeps across from the left. */
    const solid *painted = (p.x + 1) / 2 < at->blend ? at->to : at->from;
    int darkest = painted->is_warm(to_solid(at, p)) ? WARM : COOL;
    double lit = dot(normal, light) + 0.18 / SHADES * dither;
    if (AGA)
        return darkest + (int)fmin(fmax(5.5 * lit + 1.5, 0), SHADES - 1);
    return darkest + (lit > 0.2) + (lit > 0.7);
}

void shapes_draw(bob_image *image, int index) {
    const double centre = (BOB_SIZE - 1) / 2.0, radius = BOB_SIZE / 2.0 - BOB_MARGIN;
    pose at = pose_at(index);
    *image = (bob_image){0};
    for (int y = BOB_MARGIN; y < BOB_SIZE - BOB_MARGIN; y++) {
        for (int x = BOB_MARGIN; x < BOB_SIZE - BOB_MARGIN; x++) {
            vector p = {(x - centre) / radius, (y - centre) / radius, 1.1};
            if (march(&at, &p))
                image->ink[y][x] = shade(&at, p, (x + y) % 2 ? 1 : -1);
        }
    }
}
