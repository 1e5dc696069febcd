#include "art/canvas.h"

#include <stdlib.h>
#include <string.h>

static int wrap(int value, int size) {
    return (value % size + size) % size;
}

uint8_t canvas_at(const canvas *layer, int x, int y) {
    y += layer->top;
    return y >= 0 && y < layer->height ? layer->pixels[y][wrap(x, layer->width)] : 0;
}

void canvas_plot(canvas *layer, int x, int y, uint8_t ink) {
    y += layer->top;
    if (y >= 0 && y < layer->height)
        layer->pixels[y][wrap(x, layer->width)] = ink;
}

void canvas_box(canvas *layer, int x, int y, int width, int height, uint8_t ink) {
    for (int down = 0; down < height; down++)
        for (int across = 0; across < width; across++)
            canvas_plot(layer, x + across, y + down, ink);
}

void canvas_bar(canvas *layer, int x, int y, int reach, int height, uint8_t ink) {
    canvas_box(layer, x - reach, y, 2 * reach + 1, height, ink);
}

void canvas_oval(canvas *layer, int x, int y, int radius_x, int radius_y, uint8_t ink) {
    int64_t width = 2 * radius_x + 1;
    int64_t height = 2 * radius_y + 1;
    for (int dy = -radius_y; dy <= radius_y; dy++)
        for (int dx = -radius_x; dx <= radius_x; dx++)
            if (4 * (height * height * dx * dx + width * width * dy * dy) <=
                width * width * height * height)
                canvas_plot(layer, x + dx, y + dy, ink);
}

static int blend(int from, int towards, int to, int step, int steps) {
    int rest = steps - step;
    int sum = 2 * rest * step * (towards - from) + step * step * (to - from);
    int half = steps * steps / 2;
    return from + (sum + (sum < 0 ? -half : half)) / (steps * steps);
}

point canvas_along(stroke line, int step, int steps) {
    return (point){blend(line.from.x, line.towards.x, line.to.x, step, steps),
                   blend(line.from.y, line.towards.y, line.to.y, step, steps)};
}

static int distance(point a, point b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static void dab(canvas *layer, point at, int width, uint8_t ink) {
    canvas_oval(layer, at.x, at.y, (width - 1) / 2, (width - 1) / 2, ink);
    if (width % 2 == 0)
        canvas_oval(layer, at.x + 1, at.y, (width - 1) / 2, (width - 1) / 2, ink);
}

void canvas_stroke(canvas *layer, stroke line, uint8_t ink) {
    int steps = 2 * (distance(line.from, line.towards) + distance(line.towards, line.to)) + 1;
    for (int step = 0; step <= steps; step++) {
        int width = (line.from_width * (steps - step) + line.to_width * step + steps / 2) / steps;
        dab(layer, canvas_along(line, step, steps), width, ink);
    }
}

void canvas_stamp(canvas *layer, int x, int y, const char *const *rows, const char *keys,
                  const uint8_t *inks) {
    for (int down = 0; rows[down]; down++)
        for (int across = 0; rows[down][across]; across++) {
            const char *key = strchr(keys, rows[down][across]);
            if (key)
                canvas_plot(layer, x + across, y + down, inks[key - keys]);
        }
}

int canvas_random(int a, int b, int range) {
    uint32_t bits = (uint32_t)a * 0x9E3779B1U + (uint32_t)b * 0x7F4A7C15U + 1;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15) * 0x2545F491U;
    return (int)(bits >> 8) % range;
}

int canvas_noise(int x, int span, int period, int seed) {
    x = wrap(x, period);
    int before = canvas_random(x / span, seed, 256);
    int after = canvas_random((x / span + 1) % (period / span), seed, 256);
    int along = x % span;
    return before +
           (after - before) * along * along * (3 * span - 2 * along) / (span * span * span);
}

bool canvas_dither(int x, int y, int eighths) {
    static const int thresholds[4][2] = {{0, 4}, {6, 2}, {5, 1}, {3, 7}};
    return thresholds[y & 3][x & 1] < eighths;
}
