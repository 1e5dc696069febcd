/*
 * The bobs dance in a grid, within the technique's two rules: none moves more than a pixel a
 * picture, and any two stay COLUMN_PITCH apart across or ROW_PITCH apart down.
 *
 * A figure says how much of the screen's spare room lies to the left of a bob and above it, from
 * 0 to 1. The spacing holds if those shares never fall along a row or a column, and if either the
 * rows or the columns stay straight. Between figures, both are straight.
 */
#include "art.h"

#include <math.h>
#include <stdlib.h>

enum {
    WORD_PIXELS = 16,
    COLUMN_PITCH = BOB_SIZE + WORD_PIXELS - BOB_MARGIN,
    ROW_PITCH = BOB_SIZE - BOB_MARGIN,
    MAX_X = SCREEN_WIDTH - BOB_SIZE - 1, /* so that it fits a byte */
    MAX_Y = SCREEN_HEIGHT - BOB_SIZE,
    SPARE_WIDTH = MAX_X - (FORMATION_COLUMNS - 1) * COLUMN_PITCH,
    SPARE_HEIGHT = MAX_Y - (FORMATION_ROWS - 1) * ROW_PITCH,
    BEAT_PICTURES = 96,
    FADE_PICTURES = 40,
};

typedef struct {
    double left, above;
} share;

/* `beat` is an angle; `column` and `row` count from the middle of the grid. */
typedef share figure(double beat, double column, double row);

static double wave(double angle) {
    return (1 + sin(angle)) / 2;
}

static double spread(double from_middle, int count, double amount) {
    return 0.5 + amount * from_middle / (count - 1);
}

static share orbit(double beat, double column, double row) {
    return (share){spread(column, FORMATION_COLUMNS, 0.4) + 0.3 * sin(beat),
                   spread(row, FORMATION_ROWS, 0.4) + 0.3 * cos(beat)};
}

static share snake(double beat, double column, double row) {
    (void)column;
    return (share){wave(beat - 0.9 * row), spread(row, FORMATION_ROWS, wave(beat))};
}

static share flag(double beat, double column, double row) {
    (void)row;
    return (share){spread(column, FORMATION_COLUMNS, wave(beat)), wave(2 * beat - 1.1 * column)};
}

static share weave(double beat, double column, double row) {
    (void)column;
    return (share){wave(beat + M_PI * row), wave(2 * beat)};
}

static share pistons(double beat, double column, double row) {
    (void)row;
    return (share){wave(beat), wave(2 * beat + M_PI * column)};
}

static figure *const figures[] = {snake, flag, weave, pistons};

enum { FIGURE_PICTURES = FORMATION_PICTURES / (sizeof(figures) / sizeof(figures[0])) };

static int column_of(int track) {
    return track % FORMATION_COLUMNS;
}

static int row_of(int track) {
    return track / FORMATION_COLUMNS;
}

point formation_position(int track, int picture) {
    picture %= FORMATION_PICTURES;
    double beat = 2 * M_PI * picture / BEAT_PICTURES;
    double column = column_of(track) - (FORMATION_COLUMNS - 1) / 2.0;
    double row = row_of(track) - (FORMATION_ROWS - 1) / 2.0;
    share rest = orbit(beat, column, row);
    share dance = figures[picture / FIGURE_PICTURES](beat, column, row);

    int into = picture % FIGURE_PICTURES;
    double weight = fmin(1, fmin(into, FIGURE_PICTURES - into) / FADE_PICTURES);
    double left = rest.left * (1 - weight) + dance.left * weight;
    double above = rest.above * (1 - weight) + dance.above * weight;
    return (point){column_of(track) * COLUMN_PITCH + (int)lround(left * SPARE_WIDTH),
                   row_of(track) * ROW_PITCH + (int)lround(above * SPARE_HEIGHT)};
}

static int distance_from_centre(const formation_bob *bob) {
    int x = column_of(bob->track) * COLUMN_PITCH + bob->offset.x - (MAX_X - SPARE_WIDTH) / 2;
    int y = row_of(bob->track) * ROW_PITCH + bob->offset.y - (MAX_Y - SPARE_HEIGHT) / 2;
    return x * x + y * y;
}

static int compare_bobs(const void *a, const void *b) {
    const formation_bob *first = a, *second = b;
    int further = distance_from_centre(first) - distance_from_centre(second);
    return further ? further : first->track - second->track;
}

/* The grid fills from its centre. Later layers of bobs go between those of the first. */
void formation_list_bobs(formation_bob bobs[MAX_BOBS]) {
    static const point layers[] = {
        {0, 0}, {WORD_PIXELS, ROW_PITCH / 2}, {2 * WORD_PIXELS, 0}, {0, ROW_PITCH / 2}};
    int count = 0;
    for (const point *offset = layers; count < MAX_BOBS; offset++) {
        int first = count;
        for (int track = 0; track < FORMATION_TRACKS && count < MAX_BOBS; track++) {
            if ((offset->x && column_of(track) == FORMATION_COLUMNS - 1) ||
                (offset->y && row_of(track) == FORMATION_ROWS - 1))
                continue;
            int phase = 39 * column_of(track) + 29 * row_of(track) + 3 * first;
            bobs[count++] = (formation_bob){track, *offset, phase % ANIMATION_PICTURES};
        }
        qsort(bobs + first, count - first, sizeof(*bobs), compare_bobs);
    }
}
