/* Decides how far it is safe to go without the reference core, and how to get there. */
#include "board/step_log.h"
#include "iigs/chipset/timers.h"
#include "iigs/core/fast/fast.h"
#include "iigs/core/trace.h"

#include <stdlib.h>
#include <string.h>

iigs_fast *iigs_fast_create(iigs *gs) {
    iigs_fast *fast = malloc(sizeof *fast);
    if (!fast)
        return NULL;
    memset(fast, 0, offsetof(iigs_fast, read_kinds));
    memset(fast->read_kinds, IIGS_PAGE_UNKNOWN, sizeof fast->read_kinds);
    memset(fast->write_kinds, IIGS_PAGE_UNKNOWN, sizeof fast->write_kinds);
    fast->gs = gs;
    for (unsigned colour = 0; colour < IIGS_PALETTE_COLOURS; colour++)
        fast->fixed_pixels[colour] = iigs_vgc_fixed_pixel(colour);
    return fast;
}

/* The first tick, up to `end`, at which IRQ may be raised. */
static uint32_t next_deadline(iigs_fast *fast, uint32_t end) {
    const iigs *gs = fast->gs;
    if (gs->io.inten || gs->io.vgcint & IIGS_VGCINT_SECOND_ENABLE ||
        gs->adb.status & IIGS_ADB_ENABLES)
        end = iigs_fast_next_timer(fast, end);
    if (gs->doc.running)
        end = iigs_fast_sound_deadline(fast, end);
    if (!(gs->io.vgcint & IIGS_VGCINT_SCAN_ENABLE))
        return end;
    uint32_t line = iigs_fast_next_scan_line(fast, end);
    fast->taken[IIGS_SHORTCUT_SCAN_DEADLINE] += line < end;
    return line;
}

/* Takes all the cycles of WAI or STP that start before `deadline`, but for the last. */
static void sleep_until(iigs_fast *fast, uint32_t deadline) {
    iigs_bus *bus = &fast->gs->bus;
    uint32_t ticks = (deadline - bus->tick - 1) / IIGS_FAST_TICKS * IIGS_FAST_TICKS;
    if (fast->bus_map)
        memset(fast->bus_map + bus->tick, IIGS_IDLE, ticks);
    bus->used[IIGS_IDLE] += ticks;
    bus->tick += ticks;
    fast->taken[IIGS_SHORTCUT_SLEEP]++;
}

static bool is_asleep(const iigs *gs) {
    if (gs->cpu.attention & W65816_RESET_DUE)
        return false;
    return w65816_is_stopped(&gs->cpu) || (w65816_is_waiting(&gs->cpu) && !iigs_io_irq(gs));
}

/* The reference core takes the steps near `limit`, and those that mark a picture or an interrupt.
 */
static bool needs_reference(const iigs_fast *fast, uint32_t limit) {
    const iigs *gs = fast->gs;
    return gs->bus.tick + IIGS_MAX_STEP_TICKS >= limit ||
           gs->cpu.attention & ~(fast->filter ? 0 : W65816_IRQ_DUE) ||
           iigs_pc(gs) == gs->setup.markers->picture_at;
}

static void step_by_reference(iigs_fast *fast, uint32_t deadline) {
    iigs *gs = fast->gs;
    if (is_asleep(gs) && gs->bus.tick < deadline) {
        if (fast->steps)
            iigs_trace_ticks(gs, IIGS_IDLE, 0);
        sleep_until(fast, deadline);
        iigs_fast_catch_up(fast);
    }
    if (!iigs_is_observed(gs) || iigs_trace_step(gs))
        iigs_bus_step(gs);
}

static bool can_burst(const iigs_fast *fast) {
    const iigs *gs = fast->gs;
    return gs->bus.tick < fast->burst_end && !gs->cpu.attention &&
           (gs->cpu.modes & W65816_P_I || !gs->sampled_irq) &&
           !iigs_fast_is_landmark(fast, iigs_pc(gs));
}

/* Runs a burst, or if there is no room for one, a step that watches IRQ. */
static void run_cpu(iigs_fast *fast, uint32_t deadline) {
    iigs *gs = fast->gs;
    iigs_fast_remap(fast);
    iigs_fast_catch_up_interrupts(fast);
    gs->sampled_irq = iigs_io_irq(gs);
    fast->burst_end = deadline > IIGS_MAX_STEP_TICKS ? deadline - IIGS_MAX_STEP_TICKS : 0;
    if (!can_burst(fast)) {
        iigs_fast_end_burst(fast);
        iigs_fast_step(fast);
    }
    while (can_burst(fast)) {
        if (fast->may_be_polling) {
            fast->may_be_polling = false;
            iigs_fast_skip_polling(fast);
        } else if (iigs_fast_move_window(fast, iigs_pc(gs))) {
            (fast->filter  ? iigs_fast_burst_filtered
             : fast->steps ? iigs_fast_burst_logged
                           : iigs_fast_burst)(fast);
        } else {
            iigs_fast_step(fast);
        }
    }
    fast->may_be_polling = false;
    iigs_fast_end_burst(fast);
}

void iigs_fast_run(iigs_fast *fast, uint32_t end) {
    iigs *gs = fast->gs;
    const output *out = gs->setup.output;
    fast->refresh_phase =
        (uint32_t)((gs->bus.frame * IIGS_FRAME_TICKS + IIGS_REFRESH_PERIOD - IIGS_FAST_TICKS) %
                   IIGS_REFRESH_PERIOD);
    fast->next_timer = iigs_timers_next(gs, gs->vgc.cycle);
    fast->bus_map = out->draw & PF_DRAW_BUS_MAP ? out->bus_map : NULL;
    if (fast->bus_map && gs->bus.tick < end)
        memset(fast->bus_map + gs->bus.tick, IIGS_FAST, end - gs->bus.tick);

    /* Only the reference core can carry ticks into the next frame, or paint just up to a stop. */
    uint32_t limit = fast->bus_map ? end : earlier(end + IIGS_MAX_STEP_TICKS, IIGS_FRAME_TICKS);
    uint32_t start = gs->bus.tick;
    probe *tap = gs->setup.probe;
    fast->steps = iigs_is_observed(gs) ? tap->steps : NULL;
    fast->filter = iigs_is_observed(gs) && !fast->steps ? tap->filter : NULL;
    while (gs->bus.tick < end && !probe_ends_run(tap)) {
        uint32_t deadline = next_deadline(fast, limit);
        if (needs_reference(fast, limit)) {
            step_by_reference(fast, earlier(deadline, end));
            continue;
        }
        if (iigs_fast_is_landmark(fast, iigs_pc(gs)) && !iigs_trace_step(gs))
            break;
        if (fast->steps)
            fast->steps->has_own_cycles = true;
        run_cpu(fast, deadline);
        if (fast->steps)
            fast->steps->has_own_cycles = false;
        if (needs_reference(fast, limit))
            iigs_fast_catch_up(fast);
        else
            iigs_fast_catch_up_irq(fast);
    }
    /* The chips lag until the reference core's next step, which may not be in this run. */
    if (gs->bus.tick > start && gs->bus.tick < IIGS_FRAME_TICKS) {
        iigs_fast_catch_up(fast);
        iigs_doc_catch_up(gs);
    }
}
