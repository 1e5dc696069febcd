/* A span's plane shifters and sprite shifters. */
#include "amiga/fast/span.h"

#include <limits.h>
#include <string.h>

#define SPREAD(n) (((n)*0x8040201008040201U) >> 7 & 0x0101010101010101U)
#define SPREAD4(n) SPREAD(n), SPREAD((n) + 1), SPREAD((n) + 2), SPREAD((n) + 3)
#define SPREAD16(n) SPREAD4(n), SPREAD4((n) + 4), SPREAD4((n) + 8), SPREAD4((n) + 12)
#define SPREAD64(n) SPREAD16(n), SPREAD16((n) + 16), SPREAD16((n) + 32), SPREAD16((n) + 48)
const uint64_t span_spread[256] = {SPREAD64(0), SPREAD64(64), SPREAD64(128), SPREAD64(192)};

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
        left |= span_spread[bits >> 8] << plane;
        right |= span_spread[bits & 0xFF] << plane;
    }
    paint_eight(pixels_at(run, from), left);
    paint_eight(pixels_at(run, from) + 8, right);
}

static inline void paint_rows(uint8_t *pixels, const span *run, unsigned group, unsigned planes,
                              int words) {
    const uint8_t *low = run->rows[group];
    const uint8_t *middle = run->rows[group + 2];
    const uint8_t *high = run->rows[group + 4];
    for (int i = 0; i < 2 * words; i++) {
        uint64_t bits = span_spread[low[i]];
        bits |= planes > 1 ? span_spread[middle[i]] << 2 : 0;
        bits |= planes > 2 ? span_spread[high[i]] << 4 : 0;
        paint_eight(pixels + 8 * (ptrdiff_t)i, bits << group);
    }
}

/* Words that follow one another through the shifters can be painted straight from their rows. */
static void paint_words(const denise *chip, span *run, unsigned group, int count, int words) {
    uint8_t *pixels = pixels_at(run, count);
    switch ((denise_planes(chip) + 1 - group) / 2) {
    case 1: paint_rows(pixels, run, group, 1, words); break;
    case 2: paint_rows(pixels, run, group, 2, words); break;
    case 3: paint_rows(pixels, run, group, 3, words); break;
    default: break;
    }
}

static void shift_group(denise *chip, span *run, unsigned group) {
    span_loads loads = span_plan_loads(chip, run, group);
    int count = 2 * run->from;
    if (loads.buffered >= 0) {
        shift_out(chip, run, group, count, loads.buffered);
        for (unsigned plane = group; plane < denise_planes(chip); plane += 2)
            chip->shifters[plane] = chip->buffers[plane];
        count = loads.buffered;
    }
    shift_out(chip, run, group, count, loads.first);
    if (loads.words > 0) {
        paint_words(chip, run, group, loads.first, loads.words - 1);
        for (unsigned plane = group; plane < denise_planes(chip); plane += 2)
            chip->shifters[plane] = span_arrived_word(run, plane, loads.words - 1);
        shift_out(chip, run, group, loads.first + (loads.words - 1) * loads.period, 2 * run->to);
    }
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

void span_shift(denise *chip, span *run) {
    shift_sprites(chip, run);
    size_t pixels = 2 * (size_t)(run->to - run->from) * (size_t)run->halves;
    memset(pixels_at(run, 2 * run->from), 0, pixels + DENISE_WORD);
    for (unsigned group = 0; group < 2; group++)
        shift_group(chip, run, group);
}
