#include "amiga/fast/burst.h"

#include "amiga/blitter_area.h"

#include <string.h>

enum {
    MODE_A = BLTCON0_USEA >> BLTCON0_USE_SHIFT,
    MODE_B = BLTCON0_USEB >> BLTCON0_USE_SHIFT,
    MODE_C = BLTCON0_USEC >> BLTCON0_USE_SHIFT,
    MODE_D = BLTCON0_USED >> BLTCON0_USE_SHIFT,
};

enum { MINTERM_CLEAR = 0x00, MINTERM_COPY = 0xF0, MINTERM_COOKIE_CUT = 0xCA };

/* Below this many slots, stepping is quicker. */
enum { SHORTEST_BURST = 12 };

_Static_assert(OWNER_IDLE == 8 && OWNER_COUNT == 9, "bit 3 of an owner says that a slot is free");
static const uint64_t each_byte = 0x0101010101010101U;

/* A 1 in the byte of each free slot, of the eight from `owners` on. */
static uint64_t free_slots(const uint8_t *owners, uint64_t *eight) {
    memcpy(eight, owners, sizeof *eight);
    return *eight / OWNER_IDLE & each_byte;
}

static int add_bytes(uint64_t bytes) {
    return (int)(bytes * each_byte >> 56);
}

static int count_free(const uint8_t *owners, int from, int to) {
    uint64_t eight;
    uint64_t counts = 0;
    for (; from + 8 <= to; from += 8)
        counts += free_slots(owners + from, &eight);
    counts += free_slots(owners + from, &eight) & ~(UINT64_MAX << 8 * (to - from));
    return add_bytes(counts);
}

/* Moves the beam over `steps` free slots, and takes those whose step is not idle. */
static void take_slots(agnus *bus, const char *cycle, int steps) {
    int h = bus->h;
    for (bool takes_all = !strchr(cycle, '-'); takes_all && steps > 8; h += 8) {
        uint64_t eight;
        uint64_t taken = free_slots(bus->owners + h, &eight);
        eight -= taken * (OWNER_IDLE - OWNER_BLITTER);
        memcpy(bus->owners + h, &eight, sizeof eight);
        steps -= add_bytes(taken);
    }
    for (const char *step = cycle; steps > 0; h++) {
        if (bus->owners[h] == OWNER_IDLE) {
            bus->owners[h] = *step == '-' ? OWNER_IDLE : OWNER_BLITTER;
            step = step[1] ? step + 1 : cycle;
            steps--;
        }
    }
    bus->h = h;
}

/* Stops short of a write that a lagging bitplane fetch must not see. Returns the words done. */
__attribute__((always_inline)) static inline int move_words(fast_amiga *fast, int words,
                                                            unsigned mode, unsigned minterm) {
    blitter chip = fast->board.state.blitter;
    const memory map = fast->board.memory;
    unsigned results = 0;
    int done = 0;
    for (; done < words; done++) {
        if (mode & MODE_D &&
            fast_is_watched(fast, memory_chip_offset(&map, chip.pointers[BLITTER_D])))
            break;
        results |= chip.result;
        if (mode & MODE_A)
            chip.a_data = memory_chip_word(&map, blitter_next_source(&chip, BLITTER_A));
        if (mode & MODE_B)
            blitter_load_b(&chip, memory_chip_word(&map, blitter_next_source(&chip, BLITTER_B)));
        if (mode & MODE_C)
            chip.c_data = memory_chip_word(&map, blitter_next_source(&chip, BLITTER_C));
        if (mode & MODE_D)
            memory_set_chip_word(&map, blitter_next_destination(&chip), chip.result);
        blitter_finish_word(&chip, minterm, mode & BLITTER_MODE_FILL);
    }
    chip.nonzero |= results != 0;
    fast->board.state.blitter = chip;
    return done;
}

static int move_words_by_kind(fast_amiga *fast, int words) {
    unsigned mode = fast->board.state.blitter.mode;
    unsigned minterm = fast->board.state.blitter.con0 & BLTCON0_MINTERM;
    if (mode == (MODE_A | MODE_D) && minterm == MINTERM_COPY) {
        fast->taken[SHORTCUT_BURST_COPY]++;
        return move_words(fast, words, MODE_A | MODE_D, MINTERM_COPY);
    }
    if (mode == (MODE_A | MODE_B | MODE_C | MODE_D) && minterm == MINTERM_COOKIE_CUT) {
        fast->taken[SHORTCUT_BURST_COOKIE_CUT]++;
        return move_words(fast, words, MODE_A | MODE_B | MODE_C | MODE_D, MINTERM_COOKIE_CUT);
    }
    if (mode == MODE_D && minterm == MINTERM_CLEAR) {
        fast->taken[SHORTCUT_BURST_CLEAR]++;
        return move_words(fast, words, MODE_D, MINTERM_CLEAR);
    }
    fast->taken[SHORTCUT_BURST_OTHER]++;
    return move_words(fast, words, mode, minterm);
}

/* Past an area blit's first word, whose D step is idle, every cycle is like the last. */
static bool is_steady(const blitter *chip) {
    return !(chip->mode & BLITTER_MODE_LINE) && chip->result_due == (chip->mode & MODE_D);
}

/* The blit's last word is left to the stepper, which knows how it ends. */
static void run_whole_words(fast_amiga *fast, int slot) {
    const blitter *chip = &fast->board.state.blitter;
    agnus *bus = &fast->board.state.agnus;
    const char *cycle = blitter_cycle(chip);
    int steps = (int)strlen(cycle);
    int words = amiga_min(count_free(bus->owners, bus->h, slot) / steps,
                          chip->rows_left * chip->width - chip->column - 1);
    take_slots(bus, cycle, move_words_by_kind(fast, words) * steps);
}

bool burst_shuts_out_cpu(const amiga *board) {
    const blitter *chip = &board->state.blitter;
    return board->state.agnus.dmacon & DMACON_BLTPRI && is_steady(chip) &&
           !strchr(blitter_cycle(chip), '-');
}

void burst_run(fast_amiga *fast, int slot) {
    const blitter *chip = &fast->board.state.blitter;
    agnus *bus = &fast->board.state.agnus;
    bool may_burst = true;
    while (bus->h < slot && chip->phase == BLITTER_CYCLING) {
        if (may_burst && chip->step == 0 && slot - bus->h >= SHORTEST_BURST && is_steady(chip)) {
            run_whole_words(fast, slot);
            may_burst = false;
            continue;
        }
        if (agnus_slot_is_free(bus))
            blitter_slot(&fast->board);
        bus->h++;
    }
}
