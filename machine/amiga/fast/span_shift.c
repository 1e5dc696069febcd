/* A span's window, plane shifters and sprite shifters. Counts are values of Denise's counter. */
#include "amiga/fast/span.h"

#include <limits.h>
#include <string.h>

/* A byte's bits as eight bytes, the highest first, on a little-endian host. */
#define SPREAD(n) (((n)*0x8040201008040201U) >> 7 & 0x0101010101010101U)
#define SPREAD4(n) SPREAD(n), SPREAD((n) + 1), SPREAD((n) + 2), SPREAD((n) + 3)
#define SPREAD16(n) SPREAD4(n), SPREAD4((n) + 4), SPREAD4((n) + 8), SPREAD4((n) + 12)
#define SPREAD64(n) SPREAD16(n), SPREAD16((n) + 16), SPREAD16((n) + 32), SPREAD16((n) + 48)
static const uint64_t spread[256] = {SPREAD64(0), SPREAD64(64), SPREAD64(128), SPREAD64(192)};

static void paint_eight(uint8_t *pixels, uint64_t bits) {
    uint64_t eight;
    memcpy(&eight, pixels, sizeof eight);
    eight |= bits;
    memcpy(pixels, &eight, sizeof eight);
}

static uint8_t *pixels_at(span *run, int count) {
    return run->planes + (ptrdiff_t)(count + 1) * run->halves;
}

/* Returns the bits that leave a shifter in so many pixels, in their places in the word. */
static unsigned take_bits(uint16_t *shifter, int pixels) {
    unsigned word = *shifter;
    int shift = amiga_min(pixels, DENISE_WORD);
    *shifter = (uint16_t)(word << shift);
    return word & ~(0xFFFFU >> shift);
}

static void shift_out(denise *chip, span *run, unsigned group, int from, int to) {
    uint64_t left = 0;
    uint64_t right = 0;
    for (unsigned plane = group; plane < OCS_PLANES; plane += 2) {
        unsigned bits = take_bits(&chip->shifters[plane], (to - from) * run->halves);
        left |= spread[bits >> 8] << plane;
        right |= spread[bits & 0xFF] << plane;
    }
    paint_eight(pixels_at(run, from), left);
    paint_eight(pixels_at(run, from) + 8, right);
}

static inline void paint_rows(uint8_t *pixels, const span *run, unsigned group, unsigned planes,
                              int first_word, int end_word) {
    for (int i = 2 * first_word; i < 2 * end_word; i++) {
        uint64_t bits = spread[run->rows[group][i]];
        bits |= planes > 1 ? spread[run->rows[group + 2][i]] << 2 : 0;
        bits |= planes > 2 ? spread[run->rows[group + 4][i]] << 4 : 0;
        paint_eight(pixels + 8 * (ptrdiff_t)i, bits << group);
    }
}

/* Words that follow one another through the shifters can be painted straight from their rows. */
static void paint_words(const denise *chip, span *run, unsigned group, int count, int first,
                        int end) {
    uint8_t *pixels = pixels_at(run, count);
    switch ((denise_planes(chip) + 1 - group) / 2) {
    case 1: paint_rows(pixels, run, group, 1, first, end); break;
    case 2: paint_rows(pixels, run, group, 2, first, end); break;
    case 3: paint_rows(pixels, run, group, 3, first, end); break;
    default: break;
    }
}

static int next_load(const denise *chip, unsigned group, int count) {
    return count + (int)denise_counts_to_load(chip, group, (unsigned)count);
}

static void shift_group(denise *chip, span *run, unsigned group, bool seen) {
    int count = 2 * run->from;
    int end = 2 * run->to;
    int arrival = run->arrivals ? 2 * (run->first_arrival_slot + 1) : end;
    int first_load = amiga_min(next_load(chip, group, arrival), end);

    /* A word in the buffers is lost if the next arrives before its turn to load. */
    int buffered_load = next_load(chip, group, count);
    if (chip->load_due[group] && buffered_load < arrival) {
        shift_out(chip, run, group, count, buffered_load);
        denise_load_shifters(chip, group);
        count = buffered_load;
    }
    shift_out(chip, run, group, count, first_load);

    int period = DENISE_WORD / run->halves;
    int loads = amiga_min(run->arrivals, (end - first_load + period - 1) / period);
    if (loads > 0) {
        /* Unseen, only the span's last few pixels matter: they stay in the pipeline. */
        paint_words(chip, run, group, first_load, seen ? 0 : amiga_max(loads - 2, 0), loads - 1);
        for (unsigned plane = group; plane < denise_planes(chip); plane += 2)
            chip->shifters[plane] = span_arrived_word(run, plane, loads - 1);
        shift_out(chip, run, group, first_load + (loads - 1) * period, end);
    }
    if (run->arrivals)
        chip->load_due[group] = loads < run->arrivals;
}

static void shift_sprite_out(denise_sprite *one, unsigned index, span *run, int from, int to) {
    unsigned low = take_bits(&one->shifters[0], to - from);
    unsigned high = take_bits(&one->shifters[1], to - from);
    if (!(low | high))
        return;
    if (run->sprites_from >= run->sprites_to) {
        int first = span_first_position(run);
        memset(run->sprites + first, 0,
               (size_t)(2 * run->to + DENISE_WORD - first) * sizeof *run->sprites);
    }
    run->sprites_from = amiga_min(run->sprites_from, from + 1);
    run->sprites_to = amiga_max(run->sprites_to, from + 1 + DENISE_WORD);
    for (int i = 0; i < DENISE_WORD; i++) {
        unsigned colour = (low >> (15 - i) & 1) | (high >> (15 - i) & 1) << 1;
        run->sprites[from + 1 + i] |= (uint16_t)(colour << 2 * index);
    }
}

static void shift_sprites(denise *chip, span *run) {
    run->sprites_from = INT_MAX;
    run->sprites_to = 0;
    for (unsigned i = 0; i < AMIGA_SPRITES; i++) {
        denise_sprite *one = &chip->sprites[i];
        int end = 2 * run->to;
        bool starts = one->armed && one->position >= 2 * run->from && one->position < end;
        if (one->shifters[0] | one->shifters[1])
            shift_sprite_out(one, i, run, 2 * run->from, starts ? one->position : end);
        if (starts) {
            memcpy(one->shifters, one->data, sizeof one->shifters);
            shift_sprite_out(one, i, run, one->position, end);
        }
    }
}

/* The window's start is always left of its stop, so what is shown is one stretch. */
static void find_shown(denise *chip, span *run, int period) {
    int first = span_first_position(run);
    int end = 2 * run->to + 1;
    int from = chip->window_open ? first : chip->window_start >= first ? chip->window_start : end;
    int to = chip->window_stop >= first ? amiga_min(chip->window_stop, end) : end;
    chip->window_open = from < end && to == end;

    chip->line_has_data &= run->from != DENISE_LINE_SLOT;
    if (!chip->line_has_data) {
        int data_from = end;
        for (int i = 0; i < run->arrivals && !chip->line_has_data; i++) {
            int slot = run->first_arrival_slot + i * period;
            chip->line_has_data = slot >= DENISE_UNBLANK_SLOT;
            data_from = chip->line_has_data ? 2 * slot + 2 : end;
        }
        from = amiga_max(from, data_from);
    }
    run->shown_from = from;
    run->shown_to = to;
}

void span_shift(fast_amiga *fast, span *run) {
    denise *chip = &fast->board.state.denise;
    find_shown(chip, run, fast->plan->period);
    shift_sprites(chip, run);

    bool seen = run->views || run->sprites_to > 0 || !(chip->clxdat & CLXDAT_PLAYFIELDS) ||
                colouring_is_ham(chip);
    fast->taken[SHORTCUT_SPAN_UNSEEN] += !seen && run->arrivals > 2;
    size_t pixels = 2 * (size_t)(run->to - run->from) * (size_t)run->halves;
    memset(pixels_at(run, 2 * run->from), 0, pixels + DENISE_WORD);
    for (unsigned group = 0; group < 2; group++)
        shift_group(chip, run, group, seen);
    for (unsigned plane = 0; run->arrivals && plane < OCS_PLANES; plane++)
        chip->buffers[plane] = span_arrived_word(run, plane, run->arrivals - 1);
}
