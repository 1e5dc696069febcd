/*
 * The fast core: shortcuts over the reference core's state. ../../internals.md lists them.
 *
 * The CPU runs in bursts, which end a step short of any interrupt or the frame's end; the steps
 * between are taken one by one. In a burst, a cycle in RAM or ROM only adds a bit to a `history`: a
 * leading 1, then a bit for each cycle, set if it hides refresh. Time, statistics and the bus map
 * are settled from that when something needs them, and the video runs later still.
 */
#ifndef IIGS_CORE_FAST_FAST_H
#define IIGS_CORE_FAST_FAST_H

#include "iigs/core/fast/laps.h"

enum {
    IIGS_PAGE_SIZE = 256,
    IIGS_PAGES = (W65816_ADDRESS_MASK + 1) / IIGS_PAGE_SIZE,
    IIGS_NO_HISTORY = 1,
    /* A history can take this many cycles, and then one more instruction. */
    IIGS_MAX_HISTORY = 63 - W65816_MAX_STEP_CYCLES,
    IIGS_LOOP_SLOTS = 64,
};

#define HOT __attribute__((always_inline)) static inline
#define LIKELY(condition) __builtin_expect(condition, true)

/* The first two are also their cycles' bit in the history. */
typedef enum {
    IIGS_PAGE_RAM,
    IIGS_PAGE_ROM,
    IIGS_PAGE_SLOW,
    IIGS_PAGE_SHADOW,
    IIGS_PAGE_IO,
    IIGS_PAGE_OTHER,   /* left to the reference core */
    IIGS_PAGE_UNKNOWN, /* not looked up since the map last changed */
} iigs_page;

/* How often each shortcut was taken, so that tests can tell that they reach them all. */
typedef enum {
    IIGS_SHORTCUT_BURST,
    IIGS_SHORTCUT_STEP_OUTSIDE_WINDOW,
    IIGS_SHORTCUT_STEP_NEAR_INTERRUPT,
    IIGS_SHORTCUT_SLEEP,
    IIGS_SHORTCUT_POLL_MEMORY,
    IIGS_SHORTCUT_POLL_REGISTER,
    IIGS_SHORTCUT_POLL_PERIODS,
    IIGS_SHORTCUT_POLL_STRIDE,
    IIGS_SHORTCUT_SLOW_HISTORY,
    IIGS_SHORTCUT_SLOW_READ,
    IIGS_SHORTCUT_SLOW_WRITE,
    IIGS_SHORTCUT_SHADOW_PAIR,
    IIGS_SHORTCUT_SHADOW_LANE,
    IIGS_SHORTCUT_WRITE_UNDER_BEAM,
    IIGS_SHORTCUT_IO_READ,
    IIGS_SHORTCUT_BEAM_READ,
    IIGS_SHORTCUT_IO_WRITE,
    IIGS_SHORTCUT_REMAP,
    IIGS_SHORTCUT_REMAP_ALL_BANKS,
    IIGS_SHORTCUT_SCAN_DEADLINE,
    IIGS_SHORTCUT_SOUND_DEADLINE,
    IIGS_SHORTCUT_SOUND_UNHEARD,
    IIGS_SHORTCUT_ROW_KEPT,
    IIGS_SHORTCUT_CLASSIC_ROW_KEPT,
    IIGS_SHORTCUT_ROWS_UNSEEN,
    IIGS_SHORTCUT_SPAN_CLASSIC,
    IIGS_SHORTCUT_SPAN_320,
    IIGS_SHORTCUT_SPAN_640,
    IIGS_SHORTCUT_SPAN_FILL,
    IIGS_SHORTCUT_SPAN_UNSEEN,
    IIGS_SHORTCUTS,
} iigs_shortcut;

/* The addresses around the PC, in its bank, whose instructions lie in one run of RAM or ROM. */
typedef struct {
    const uint8_t *code; /* at `start` */
    uint32_t start, size;
    iigs_page kind;
} iigs_window;

/*
 * A part of a row in which words go to the screen with the least thought: it is clear of the long
 * cycle and the burst's end, the CPU is fast, Super Hi-Res is on, and there is no bus map to paint.
 */
typedef struct {
    uint32_t row_start, end;               /* ticks; `end` is 0 without a lane */
    uint32_t undrawn_start, undrawn_bytes; /* the pixels in slow RAM that the video may be behind */
} iigs_lane;

/* All that decides a row's pixels. */
typedef struct {
    uint8_t bytes[IIGS_LINE_BYTES];
    uint16_t palette[IIGS_PALETTE_COLOURS];
    uint8_t scb, newvideo, border, scale;
} iigs_row_source;

typedef struct iigs_fast {
    iigs *gs;
    const probe_filter *filter; /* its observer's, or NULL without one */
    struct step_log *steps;     /* likewise; with one, the filter is not needed */
    uint64_t history_limit; /* a history this long must be settled before the next instruction */
    uint32_t burst_end;     /* no instruction of the burst starts at or after this tick */
    uint32_t refresh_phase; /* the ticks from a refresh's end to the frame's start */
    uint8_t *bus_map;       /* NULL unless drawn; ticks yet to come are already IIGS_FAST */
    iigs_window window;
    iigs_lane lane;
    uint16_t step_pc; /* under a filter, where the latest instruction began */
    uint8_t step_pbr;

    /* A loop may be polling if it comes round with the same registers again and again. */
    uint32_t loop_registers; /* a hash of them */
    uint32_t loop_repeats;
    uint8_t loop_patience[IIGS_LOOP_SLOTS]; /* by its address: the repeats to let pass first */
    bool may_be_polling;
    iigs_known_loop known_loops[IIGS_KNOWN_LOOPS];
    unsigned loops_met;

    uint32_t next_scb_tick;    /* the first after the video last caught up */
    uint32_t video_line_start; /* the pixels of the row that it then reached, in slow RAM */
    uint32_t classic_end; /* the other displays read each bank below this; 0 while they are off */
    uint32_t next_timer;  /* the slow cycle in which one is due, unless the video is past it */
    uint32_t fixed_pixels[IIGS_PALETTE_COLOURS];
    uint64_t row_versions[IIGS_PICTURE_ROWS]; /* the screen's, when each was last drawn whole */

    iigs_switches mapped; /* what the page tables were filled for */
    uint64_t taken[IIGS_SHORTCUTS];

    uint8_t read_kinds[IIGS_PAGES], write_kinds[IIGS_PAGES];
    /* Only the entries of pages in use are ever touched. */
    const uint8_t *read_pages[IIGS_PAGES];
    uint8_t *write_pages[IIGS_PAGES];
    iigs_row_source row_sources[IIGS_PICTURE_ROWS];
} iigs_fast;

/* To be freed with free(). NULL when out of memory. */
iigs_fast *iigs_fast_create(iigs *gs);

/* Runs to the first stopping point at or after tick `end` of this frame. */
void iigs_fast_run(iigs_fast *fast, uint32_t end);

/* Whether the instruction at an address is one that someone must be told of. */
static inline bool iigs_fast_is_landmark(const iigs_fast *fast, uint32_t address) {
    return address == fast->gs->setup.markers->picture_at ||
           (fast->filter && probe_filter_passes(fast->filter, address, FILTER_EXECUTE));
}

/* When all banks are shadowed, any may reach what is watched, so only the offset counts. */
static inline bool iigs_fast_is_watched(const iigs_fast *fast, uint32_t address, unsigned kind) {
    const probe_filter *filter = fast->filter;
    return filter && filter->offsets[address % FILTER_BANK_SIZE] & kind &&
           (filter->banks[address / FILTER_BANK_SIZE] & kind ||
            fast->gs->switches.speed & IIGS_SPEED_SHADOW_ALL);
}

static inline void iigs_fast_end_burst(iigs_fast *fast) {
    fast->burst_end = 0;
    fast->history_limit = 0;
    fast->lane.end = 0;
}

static inline uint32_t earlier(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* ---- pages.c ---- */

/* Forgets the pages that the switches have moved since the last call, and the window. */
void iigs_fast_remap(iigs_fast *fast);
/* Fills in the tables for an address, and returns the kind of its page. */
iigs_page iigs_fast_look_up(iigs_fast *fast, uint32_t address, iigs_direction direction);
/* Puts the window around an instruction. False if that can be in none. */
bool iigs_fast_move_window(iigs_fast *fast, uint32_t address);

HOT iigs_page iigs_fast_page(iigs_fast *fast, uint32_t address, iigs_direction direction) {
    const uint8_t *kinds = direction == IIGS_WRITE ? fast->write_kinds : fast->read_kinds;
    iigs_page kind = kinds[address / IIGS_PAGE_SIZE];
    return kind == IIGS_PAGE_UNKNOWN ? iigs_fast_look_up(fast, address, direction) : kind;
}

/* ---- cycles.c: the cycles that a burst cannot do inline ---- */

typedef struct {
    uint64_t history;
    unsigned value;
} iigs_fast_result;

/* Turns a history into time, and sets the limit of the next one. */
void iigs_fast_settle(iigs_fast *fast, uint64_t history);

/* Each returns the history to go on with. */
iigs_fast_result iigs_fast_read(iigs_fast *fast, uint64_t history, uint32_t address, unsigned pins);
iigs_fast_result iigs_fast_read_pair(iigs_fast *fast, uint64_t history, uint32_t first,
                                     uint32_t second, unsigned pins);
uint64_t iigs_fast_write(iigs_fast *fast, uint64_t history, uint32_t address, uint8_t value);
uint64_t iigs_fast_write_pair(iigs_fast *fast, uint64_t history, uint32_t first, uint32_t second,
                              uint16_t value);
uint64_t iigs_fast_idle(iigs_fast *fast, uint64_t history, uint32_t address);

/* ---- screen.c ---- */

/* Once the history is settled, to a page of IIGS_PAGE_SLOW or IIGS_PAGE_SHADOW. */
void iigs_fast_write_slow(iigs_fast *fast, uint32_t address, uint8_t value);
/* For two bytes that nobody watches, in one page of IIGS_PAGE_SHADOW. */
uint64_t iigs_fast_write_shadow_pair(iigs_fast *fast, uint64_t history, uint32_t first,
                                     uint32_t second, uint16_t value);

/* ---- registers.c: cycles in the I/O page, once the history is settled ---- */

uint8_t iigs_fast_read_register(iigs_fast *fast, uint8_t reg);
void iigs_fast_write_register(iigs_fast *fast, uint32_t address, uint8_t value);

/* The tick before which reading a register has no effect, and gives what it gives now. */
uint32_t iigs_fast_steady_until(iigs_fast *fast, uint8_t reg);

/* ---- cpu.c, cpu_filtered.c, cpu_logged.c and step.c ---- */

/* Runs instructions until `burst_end`, a polling loop, or one that is in no window. */
void iigs_fast_burst(iigs_fast *fast);
/* The same under a filter. It also ends before an instruction that passes. */
void iigs_fast_burst_filtered(iigs_fast *fast);
/* The same, adding each instruction to the log of steps. */
void iigs_fast_burst_logged(iigs_fast *fast);
/* Runs one instruction, wherever it is, or enters an interrupt. */
void iigs_fast_step(iigs_fast *fast);

/* ---- polling.c and laps.c ---- */

/* If the CPU is at the top of a loop that only waits, passes the time until something may end it.
 */
void iigs_fast_skip_polling(iigs_fast *fast);
/* Spends the time of nearly all the laps that end by a tick. */
void iigs_fast_pass_laps(iigs_fast *fast, const iigs_lap *lap, uint32_t until);

/* ---- sound.c ---- */

/* Brings the DOC up to the present. */
void iigs_fast_run_sound(iigs_fast *fast);
/* The first tick, up to `end`, at which the DOC may raise IRQ. It must have caught up. */
uint32_t iigs_fast_sound_deadline(iigs_fast *fast, uint32_t end);

/* ---- video.c ---- */

/* Brings the video up to the present, and the DOC too if it is playing. */
void iigs_fast_catch_up(iigs_fast *fast);
/* Brings the video as far as its last interrupt point, which is all that the CPU can see of it. */
void iigs_fast_catch_up_interrupts(iigs_fast *fast);
/* The tick of the next timer, and of the next line that has its interrupt bit, up to `end`. */
uint32_t iigs_fast_next_timer(iigs_fast *fast, uint32_t end);
uint32_t iigs_fast_next_scan_line(const iigs_fast *fast, uint32_t end);

/* Brings up to the present all that can raise IRQ. */
static inline void iigs_fast_catch_up_irq(iigs_fast *fast) {
    iigs_fast_catch_up_interrupts(fast);
    if (fast->gs->doc.running)
        iigs_fast_run_sound(fast);
}

#endif
