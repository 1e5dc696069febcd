/*
 * Loops that only wait. One lap is rehearsed on a copy of the CPU, on a bus that changes nothing.
 * If it comes back to the same registers, having written only what was already there, then every
 * lap is the same until an interrupt comes or a register that it reads moves. Those laps need not
 * be run: their cycles are only timed.
 */
#include "board/step_log.h"
#include "iigs/core/fast/ticks.h"

enum { MAX_INSTRUCTIONS = 48 };

typedef struct {
    iigs_fast *fast;
    iigs_lap cycles;
    uint32_t until; /* laps are alike before this tick; 0 if this one changes something */
} lap;

typedef lap w65816_bus;

static void end_part(lap *self, bool slowly) {
    self->cycles.parts[self->cycles.last_part].ends_slowly = slowly;
    if (self->cycles.last_part + 1 == IIGS_LAP_PARTS)
        self->until = 0;
    else
        self->cycles.last_part++;
    self->cycles.parts[self->cycles.last_part] = (iigs_lap_part){IIGS_NO_HISTORY, false};
}

static void add_cycle(lap *self, iigs_page kind) {
    self->cycles.most_ticks += IIGS_LONG_SLOW_TICKS;
    if (kind > IIGS_PAGE_ROM) {
        self->cycles.most_ticks += IIGS_LONG_SLOW_TICKS;
        self->cycles.has_slow_cycle = true;
        end_part(self, true);
        return;
    }
    uint64_t *history = &self->cycles.parts[self->cycles.last_part].history;
    *history = *history * 2 + kind;
    if (history_length(*history) == IIGS_MAX_HISTORY)
        end_part(self, false);
}

static uint8_t bus_read(lap *self, uint32_t address, unsigned pins) {
    iigs_fast *fast = self->fast;
    iigs_page kind = iigs_fast_page(fast, address, IIGS_READ);
    add_cycle(self, kind);
    if (kind == IIGS_PAGE_OTHER || pins & W65816_VPB ||
        (!(pins & W65816_VPA) && iigs_fast_is_watched(fast, address, FILTER_READ))) {
        self->until = 0;
        return 0;
    }
    if (kind != IIGS_PAGE_IO)
        return fast->read_pages[address / IIGS_PAGE_SIZE][address % IIGS_PAGE_SIZE];
    self->until = earlier(self->until, iigs_fast_steady_until(fast, (uint8_t)address));
    return iigs_io_peek(fast->gs, (uint8_t)address);
}

static void bus_idle(lap *self, uint32_t address, unsigned pins) {
    (void)pins;
    bool in_ram = iigs_fast_page(self->fast, address, IIGS_READ) == IIGS_PAGE_RAM;
    add_cycle(self, in_ram ? IIGS_PAGE_RAM : IIGS_PAGE_ROM);
}

/* A call pushes the same address on every lap. */
static void bus_write(lap *self, uint32_t address, uint8_t value, unsigned pins) {
    iigs_fast *fast = self->fast;
    if (!(pins & W65816_VDA))
        bus_idle(self, address, pins);
    else if (iigs_fast_page(fast, address, IIGS_WRITE) == IIGS_PAGE_RAM &&
             fast->write_pages[address / IIGS_PAGE_SIZE][address % IIGS_PAGE_SIZE] == value &&
             !iigs_fast_is_watched(fast, address, FILTER_WRITE))
        add_cycle(self, IIGS_PAGE_RAM);
    else
        self->until = 0;
}

static void bus_wait(lap *self) {
    self->until = 0;
}

static bool bus_irq(const lap *self) {
    return self->fast->gs->sampled_irq;
}

#include "cpu/w65816/core.h"

static bool have_same_registers(const w65816 *one, const w65816 *other) {
    return one->a == other->a && one->x == other->x && one->y == other->y && one->s == other->s &&
           one->d == other->d && one->dbr == other->dbr && one->e == other->e &&
           w65816_p(one) == w65816_p(other);
}

static bool rehearse(lap *self) {
    const iigs *gs = self->fast->gs;
    w65816 cpu = gs->cpu;
    for (int count = 0; count < MAX_INSTRUCTIONS; count++) {
        if (iigs_fast_is_landmark(self->fast, in_bank(cpu.pbr, cpu.pc)))
            return false;
        w65816_step(&cpu, self);
        if (cpu.attention || self->until <= gs->bus.tick)
            return false;
        if (in_bank(cpu.pbr, cpu.pc) == iigs_pc(gs))
            return have_same_registers(&cpu, &gs->cpu);
    }
    return false;
}

void iigs_fast_skip_polling(iigs_fast *fast) {
    lap self = {
        .fast = fast,
        .cycles = {.parts = {{IIGS_NO_HISTORY, false}}, .most_ticks = IIGS_LONG_SLOW_TICKS},
        .until = fast->burst_end,
    };
    uint8_t *patience = &fast->loop_patience[fast->gs->cpu.pc % IIGS_LOOP_SLOTS];
    fast->loop_repeats = 0;
    if (fast->steps && !fast->steps->is_polling(fast->steps, MAX_INSTRUCTIONS))
        return;
    iigs_fast_catch_up_interrupts(fast);
    if (!rehearse(&self)) {
        *patience = (uint8_t)(*patience << 2 | 3);
        return;
    }
    *patience = 0;
    iigs_fast_pass_laps(fast, &self.cycles, self.until);
    fast->taken[self.cycles.has_slow_cycle ? IIGS_SHORTCUT_POLL_REGISTER
                                           : IIGS_SHORTCUT_POLL_MEMORY]++;
}
