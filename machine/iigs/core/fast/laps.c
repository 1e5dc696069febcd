/* Passes the time of a polling loop's laps, with as few of them timed as it can. */
#include "iigs/core/fast/ticks.h"

/* Slow cycles and refresh fall alike again after this. */
enum { COMMON_PERIOD = IIGS_ROW_TICKS * IIGS_REFRESH_PERIOD / 2 };
_Static_assert(COMMON_PERIOD % IIGS_ROW_TICKS == 0 && COMMON_PERIOD % IIGS_REFRESH_PERIOD == 0,
               "it must be a multiple of both");

static void time_lap(iigs_fast *fast, const iigs_lap *lap) {
    for (const iigs_lap_part *part = lap->parts; part <= lap->parts + lap->last_part; part++) {
        settle(fast, part->history);
        if (part->ends_slowly) {
            synchronise(fast);
            spend_slow(fast, IIGS_SLOW);
        }
    }
}

/* A moment at the top of the loop. */
typedef struct {
    uint32_t tick;
    uint32_t used[IIGS_OWNERS];
} mark;

static mark mark_now(const iigs_bus *bus) {
    mark now = {.tick = bus->tick};
    memcpy(now.used, bus->used, sizeof now.used);
    return now;
}

/* ---- A row at a time ---- */

static bool is_loop_of(const iigs_known_loop *known, const iigs_lap *lap, bool runs_fast) {
    bool is_same = known->runs_fast == runs_fast && known->lap.last_part == lap->last_part;
    for (unsigned i = 0; is_same && i <= lap->last_part; i++)
        is_same = known->lap.parts[i].history == lap->parts[i].history &&
                  known->lap.parts[i].ends_slowly == lap->parts[i].ends_slowly;
    return is_same;
}

static iigs_stride *strides_of(iigs_fast *fast, const iigs_lap *lap) {
    bool runs_fast = iigs_runs_fast(fast->gs);
    for (size_t i = 0; i < IIGS_KNOWN_LOOPS; i++)
        if (is_loop_of(&fast->known_loops[i], lap, runs_fast))
            return fast->known_loops[i].strides;
    iigs_known_loop *oldest = &fast->known_loops[fast->loops_met++ % IIGS_KNOWN_LOOPS];
    *oldest = (iigs_known_loop){.lap = *lap, .runs_fast = runs_fast};
    return oldest->strides;
}

/* Laps can start a slow cycle apart, less a refresh, so each such cycle has two places. */
static uint32_t place_of_stride(uint32_t phase) {
    enum { PLACES = IIGS_STRIDES / (COMMON_PERIOD / IIGS_ROW_TICKS) };
    return phase / IIGS_ROW_TICKS * PLACES + phase / (IIGS_SLOW_TICKS / 2) % PLACES;
}

static void learn_stride(iigs_fast *fast, const iigs_lap *lap, uint32_t phase,
                         iigs_stride *stride) {
    const iigs_bus *bus = &fast->gs->bus;
    mark start = mark_now(bus);
    while (bus->tick < start.tick - phase % IIGS_ROW_TICKS + IIGS_ROW_TICKS)
        time_lap(fast, lap);
    stride->phase = (uint16_t)phase;
    stride->ticks = (uint16_t)(bus->tick - start.tick);
    for (int owner = 0; owner < IIGS_OWNERS; owner++)
        stride->used[owner] = (uint16_t)(bus->used[owner] - start.used[owner]);
}

/*
 * Each lap waits for the Mega II's clock, so a row's first starts at one of only a few places, and
 * a small table soon holds every stride that the loop takes.
 */
static void pass_rows(iigs_fast *fast, const iigs_lap *lap, uint32_t until) {
    iigs_bus *bus = &fast->gs->bus;
    iigs_stride *strides = strides_of(fast, lap);
    uint32_t phase = (uint32_t)(iigs_time(fast->gs) % COMMON_PERIOD);
    uint32_t row_end = bus->tick - bus->tick % IIGS_ROW_TICKS + IIGS_ROW_TICKS;
    while (row_end + lap->most_ticks <= until) {
        iigs_stride *stride = &strides[place_of_stride(phase)];
        if (stride->ticks && stride->phase == phase) {
            bus->tick += stride->ticks;
            for (int owner = 0; owner < IIGS_OWNERS; owner++)
                bus->used[owner] += stride->used[owner];
            fast->taken[IIGS_SHORTCUT_POLL_STRIDE]++;
        } else {
            learn_stride(fast, lap, phase, stride);
        }
        phase += stride->ticks;
        phase -= phase >= COMMON_PERIOD ? COMMON_PERIOD : 0;
        while (row_end <= bus->tick)
            row_end += IIGS_ROW_TICKS;
    }
}

/* ---- Whole periods ---- */

/* Does again all that happened since the mark, as often as fits before `end`. */
static void repeat_since(iigs_fast *fast, const mark *start, uint32_t end) {
    iigs_bus *bus = &fast->gs->bus;
    uint32_t period = bus->tick - start->tick, times = (end - bus->tick) / period;
    for (int owner = 0; owner < IIGS_OWNERS; owner++)
        bus->used[owner] += times * (bus->used[owner] - start->used[owner]);
    uint32_t total = (times + 1) * period;
    for (uint32_t done = period; fast->bus_map && done < total; done *= 2)
        memcpy(fast->bus_map + start->tick + done, fast->bus_map + start->tick,
               earlier(done, total - done));
    bus->tick = start->tick + total;
    fast->taken[IIGS_SHORTCUT_POLL_PERIODS] += times > 0;
}

/*
 * Once two laps start at the same phase of the clocks that they depend on, all between them
 * repeats. The first few laps may not be part of that, so the mark moves on, ever less often, as in
 * Brent's method for finding cycles.
 */
void iigs_fast_pass_laps(iigs_fast *fast, const iigs_lap *lap, uint32_t until) {
    const iigs_bus *bus = &fast->gs->bus;
    bool meets_mega_ii = lap->has_slow_cycle || !iigs_runs_fast(fast->gs);
    uint32_t period = meets_mega_ii ? COMMON_PERIOD : IIGS_REFRESH_PERIOD;
    /* A stride does not paint the bus map. */
    if (meets_mega_ii && !fast->bus_map)
        pass_rows(fast, lap, until);
    uint32_t reach = 0;
    mark start = mark_now(bus);
    while (bus->tick + lap->most_ticks <= until) {
        time_lap(fast, lap);
        if ((bus->tick - start.tick) % period == 0) {
            repeat_since(fast, &start, until);
        } else if (bus->tick - start.tick > reach) {
            reach = 2 * reach + period;
            start = mark_now(bus);
        }
    }
}
