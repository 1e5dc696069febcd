/*
 * The bobs dance in a grid, within the technique's two rules: none moves more than a pixel a
 * step, and any two stay COLUMN_PITCH apart across or ROW_PITCH apart down.
 *
 * A figure says how much of the screen's spare room lies to the left of a bob and above it, from
 * 0 to 1. The spacing holds if those shares never fall along a row or a column, and if either the
 * rows or the columns stay straight. Between figures, both are straight.
 */
#include "art.h"

#include <math.h>

enum {
    MAX_X = SCREEN_WIDTH - BOB_SIZE - 1, /* so that it fits a byte */
    MAX_Y = SCREEN_HEIGHT - BOB_SIZE,
    SPARE_WIDTH = MAX_X - (FORMATION_COLUMNS - 1) * COLUMN_PITCH,
    BEAT_STEPS = 96,
    FADE_STEPS = 40,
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

/* Its strokes are at a full pixel a step, so a margin that is too narrow always shows. */
static share pistons(double beat, double column, double row) {
    enum { STROKE = FORMATION_SPARE_HEIGHT, STILL_STEPS = 48 };
    (void)row;
    double step = fmod(beat / (2 * M_PI) * BEAT_STEPS, 2 * BEAT_STEPS);
    step = fmin(fmax(step, STILL_STEPS), 2 * BEAT_STEPS - STILL_STEPS); /* while it fades */
    double from_end = fabs(remainder(step + 2 * STROKE * (column + 0.5), 4 * STROKE));
    return (share){wave(beat), fmin(fmax(from_end / STROKE - 0.5, 0), 1)};
}

static figure *const figures[] = {snake, flag, weave, pistons};

enum { FIGURE_STEPS = FORMATION_STEPS / (sizeof(figures) / sizeof(figures[0])) };

/* Rows fill from the top, to stay ahead of the beam in a single buffer, and each from its middle.
 */
static int column_of(int track) {
    static const int columns[FORMATION_COLUMNS] = {2, 3, 1, 4, 0, 5};
    return columns[track % FORMATION_COLUMNS];
}

static int row_of(int track) {
    return track / FORMATION_COLUMNS;
}

point formation_position(int track, int step) {
    step %= FORMATION_STEPS;
    double beat = 2 * M_PI * step / BEAT_STEPS;
    double column = column_of(track) - (FORMATION_COLUMNS - 1) / 2.0;
    double row = row_of(track) - (FORMATION_ROWS - 1) / 2.0;
    share rest = orbit(beat, column, row);
    share dance = figures[step / FIGURE_STEPS](beat, column, row);

    int into = step % FIGURE_STEPS;
    double weight = fmin(1, fmin(into, FIGURE_STEPS - into) / FADE_STEPS);
    double left = rest.left * (1 - weight) + dance.left * weight;
    double above = rest.above * (1 - weight) + dance.above * weight;
    return (point){column_of(track) * COLUMN_PITCH + (int)lround(left * SPARE_WIDTH),
                   (int)lround(above * FORMATION_SPARE_HEIGHT)};
}

/* Later layers of bobs go between those of the first, on the side nearer the middle. */
formation_bob formation_describe(int bob) {
    static const point layers[] = {
        {0, 0}, {WORD_PIXELS, ROW_PITCH / 2}, {2 * WORD_PIXELS, 0}, {0, ROW_PITCH / 2}};
    int track = bob % FORMATION_TRACKS;
    point offset = layers[bob / FORMATION_TRACKS];
    if (column_of(track) >= FORMATION_COLUMNS / 2)
        offset.x = -offset.x;
    if (row_of(track) > MIDDLE_ROW)
        offset.y = -offset.y;
    return (formation_bob){track, row_of(track), offset};
}

/* A flyer rests in the grid, then is drawn into a figure of eight across the screen, and back. */
flight_point formation_flight(int step) {
    enum { REST_STEPS = 64, PULL_STEPS = 56 };
    step %= FLIGHT_STEPS;
    double angle = 2 * M_PI * (step - REST_STEPS) / (FLIGHT_STEPS - REST_STEPS);
    double out = fmin(1, fmax(0, fmin(step - REST_STEPS, FLIGHT_STEPS - step)) / PULL_STEPS);
    return (flight_point){
        .towards = {(int)lround(MAX_X * wave(2 * angle)),
                    (int)lround(MAX_Y * wave(angle + M_PI_2))},
        .pull = (int)lround((1 << FLIGHT_PULL_BITS) * wave(M_PI * out - M_PI_2)),
    };
}
