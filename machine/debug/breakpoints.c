#include "debug/debugger.h"

#include "debug/hooks.h"
#include "debug/past.h"
#include "debug/place.h"
#include "debug/source/expressions/conditions.h"
#include "debug/stepping.h"

bool debugger_check_breakpoint(const pf_machine *machine, const breakpoint *point,
                               debug_failure *failure) {
    const pf_frame *frame = pf_machine_frame(machine);
    int first_line = place_raster(machine).first_line, last_column = frame->bus_columns - 1;
    /* Before the first frame, only the picture says how many lines there are. */
    int last_line =
        frame->bus_lines ? first_line + frame->bus_lines - 1 : frame->full.y + frame->full.height;
    beam_place beam = point->beam;
    return point->kind != BREAK_BEAM ||
           (beam.line >= first_line && beam.line <= last_line && beam.column >= 0 &&
            beam.column <= last_column) ||
           debug_fail(failure, DEBUG_BAD_REQUEST,
                      "a line must be from %d to %d, and a column from 0 to %d", first_line,
                      last_line, last_column);
}

bool debugger_set_breakpoints(debugger *self, const pf_machine *machine, const breakpoint *points,
                              size_t count, debug_failure *failure) {
    if (count > DEBUGGER_MAX_BREAKPOINTS)
        return debug_fail(failure, DEBUG_BAD_REQUEST, "a machine takes at most %d breakpoints",
                          DEBUGGER_MAX_BREAKPOINTS);
    for (size_t i = 0; i < count; i++)
        if (!debugger_check_breakpoint(machine, &points[i], failure))
            return false;
    for (size_t i = 0; i < count; i++)
        self->breakpoints[i] = points[i];
    self->breakpoint_count = count;
    return true;
}

void debugger_rest(debugger *self, const pf_machine *machine) {
    self->stopped_at = machine_time(machine);
}

/* ---- Noticing hits ---- */

/* What a step wants of its run. */
typedef struct {
    pf_observer guide;
    void *context;
    bool has_arrived;
    bool is_repeat; /* the run stopped before a step of the CPU's, and will report that again */
} errand;

/* One run under the breakpoints, which ends at the first hit that is not ruled out. */
typedef struct {
    const debugger *owner;
    goal *sought;      /* NULL unless it is an address */
    errand *step;      /* NULL unless the run is a step's */
    uint32_t start_pc; /* of the instruction at which the run began */
    uint64_t met;      /* a bit for each breakpoint; more can come before the machine stops */
    bool is_by_cpu;    /* the first, which decides how the run ends */
    conditions tests;
    breakpoint_hit hits[DEBUGGER_MAX_BREAKPOINTS];
} watch;

_Static_assert(DEBUGGER_MAX_BREAKPOINTS <= 64, "each has a bit in `met`");

static bool starts_at(const breakpoint *point, uint32_t address) {
    for (size_t i = 0; i < point->other_count; i++)
        if (point->others[i] == address)
            return true;
    return point->address == address;
}

static breakpoint_hit *meet(watch *self, size_t index) {
    self->met |= UINT64_C(1) << index;
    self->hits[index] =
        (breakpoint_hit){.breakpoint = index, .kind = self->owner->breakpoints[index].kind};
    return &self->hits[index];
}

static void notice_instruction(watch *self, pf_machine *machine, const pf_trace *event) {
    const debugger *owner = self->owner;
    if (self->sought && event->address == self->sought->address &&
        place_has_code(machine, event->address, &self->sought->code))
        self->sought->is_passed = true;
    if (event->time == owner->stopped_at && event->address == self->start_pc)
        return;
    for (size_t i = 0; i < owner->breakpoint_count; i++) {
        const breakpoint *point = &owner->breakpoints[i];
        if (point->kind == BREAK_ADDRESS && starts_at(point, event->address) &&
            place_has_code(machine, point->address, &point->code)) {
            self->is_by_cpu |= !self->met;
            meet(self, i);
        }
    }
}

static void meet_access(watch *self, size_t index, const pf_machine *machine, const pf_trace *event,
                        uint32_t address) {
    bool is_dma = event->kind == PF_TRACE_DMA;
    pf_code code = hooks_role_of(machine, event).code;
    bool is_by_cpu = !is_dma && code == PF_CODE_CPU;
    self->is_by_cpu |= is_by_cpu && !self->met;
    breakpoint_hit *hit = meet(self, index);
    hit->address = address;
    hit->value = event->value;
    hit->by = is_dma ? machine->model->info.owners[event->owner] : place_code_name(code);
    hit->is_by_cpu = is_by_cpu;
    hit->pc = is_by_cpu ? machine->probe.pc : 0;
}

static void notice_access(watch *self, const pf_machine *machine, const pf_trace *event,
                          break_kind kind) {
    const inspector *hooks = hooks_of(machine);
    const probe_filter *filter = machine->probe.filter;
    if (filter && filter->kinds == FILTER_EXECUTE)
        return;
    uint32_t aliases[INSPECTOR_MAX_ALIASES] = {event->address};
    size_t count = hooks->aliases_of && kind != BREAK_REGISTER
                       ? hooks->aliases_of(machine->board, event, aliases)
                       : 1;
    for (size_t i = 0; i < self->owner->breakpoint_count; i++) {
        const breakpoint *point = &self->owner->breakpoints[i];
        for (size_t alias = 0; point->kind == kind && !(self->met >> i & 1) && alias < count;
             alias++)
            if (ranges_overlap(aliases[alias], event->size, point->address, point->length))
                meet_access(self, i, machine, event, aliases[alias]);
    }
}

static bool observe(void *context, pf_machine *machine, const pf_trace *event) {
    watch *self = context;
    if (event->kind == PF_TRACE_INSTRUCTION)
        notice_instruction(self, machine, event);
    else if (event->kind == PF_TRACE_REGISTER)
        notice_access(self, machine, event, BREAK_REGISTER);
    else if (event->size && (event->write || event->kind == PF_TRACE_CYCLE))
        notice_access(self, machine, event, event->write ? BREAK_WRITE : BREAK_READ);
    return self->met != 0;
}

/* A step that ends at a breakpoint's instruction has simply arrived. */
static bool observe_step(void *context, pf_machine *machine, const pf_trace *event) {
    watch *self = context;
    errand *step = self->step;
    bool starts_step = event->kind == PF_TRACE_INSTRUCTION || event->kind == PF_TRACE_EXCEPTION;
    if (step->has_arrived || (starts_step && self->met))
        return true;
    if (!starts_step || !step->is_repeat)
        step->has_arrived = step->guide(step->context, machine, event);
    bool stops = step->has_arrived || observe(self, machine, event);
    if (starts_step)
        step->is_repeat = stops;
    return stops;
}

/* Returns whether there is anything to observe. */
static bool fill_filter(probe_filter *filter, const watch *self, const pf_machine *machine) {
    static const unsigned kinds[] = {[BREAK_ADDRESS] = FILTER_EXECUTE,
                                     [BREAK_WRITE] = FILTER_WRITE,
                                     [BREAK_READ] = FILTER_READ,
                                     [BREAK_REGISTER] = FILTER_REGISTER};
    const inspector *hooks = hooks_of(machine);
    if (!self->sought && !self->owner->breakpoint_count)
        return false;
    probe_filter_clear(filter);
    if (self->sought)
        probe_filter_mark(filter, self->sought->address, 1, FILTER_EXECUTE);
    for (size_t i = 0; i < self->owner->breakpoint_count; i++) {
        const breakpoint *point = &self->owner->breakpoints[i];
        if (point->kind == BREAK_BEAM)
            continue;
        bool is_code = point->kind == BREAK_ADDRESS;
        probe_filter_mark(filter, point->address, is_code ? 1 : point->length, kinds[point->kind]);
        for (size_t other = 0; other < point->other_count; other++)
            probe_filter_mark(filter, point->others[other], 1, FILTER_EXECUTE);
        if (!is_code && hooks->widen_filter)
            hooks->widen_filter(machine->board, filter, point->address, point->length,
                                kinds[point->kind]);
    }
    return filter->kinds != 0;
}

/* ---- Running ---- */

/* The beam makes no events, so the run is simply ended at the time when it next meets one. */
static uint64_t next_beam_stop(const debugger *self, const pf_machine *machine, uint64_t *due) {
    uint64_t soonest = UINT64_MAX;
    for (size_t i = 0; i < self->breakpoint_count; i++) {
        const breakpoint *point = &self->breakpoints[i];
        if (point->kind != BREAK_BEAM)
            continue;
        raster frame = place_raster(machine);
        uint64_t now = machine_time(machine), time = raster_time(&frame, point->beam);
        /* The last frame ended at this one's first ticks, or past them, without stopping there. */
        if (time <= now && !machine->mid_frame)
            time = now + 1;
        if (time > now && time <= soonest) {
            *due = (time == soonest ? *due : 0) | UINT64_C(1) << i;
            soonest = time;
        }
    }
    return soonest;
}

/* One that cannot be evaluated stops the machine, or its user would wait in vain. */
static bool holds(watch *self, breakpoint_hit *hit) {
    const char *condition = self->owner->breakpoints[hit->breakpoint].condition;
    bool is_true = true;
    debug_failure failure;
    if (!condition || conditions_test(&self->tests, condition, &is_true, &failure))
        return is_true;
    hit->condition_error = failure.error;
    return true;
}

/* Most hits of a conditional breakpoint come to nothing, and need not end the run to show it. */
static bool relents(void *context) {
    watch *self = context;
    for (uint64_t left = self->met; left; left &= left - 1) {
        const char *condition = self->owner->breakpoints[__builtin_ctzll(left)].condition;
        if (!condition || !self->is_by_cpu || !conditions_rule_out(&self->tests, condition))
            return false;
    }
    self->met = 0;
    self->is_by_cpu = false;
    return true;
}

/* Runs to the next hit, or returns true at the end of the frame. `filter` may be NULL. */
static bool run_to_hit(watch *self, pf_machine *machine, const probe_filter *filter, unsigned draw,
                       moment *end) {
    uint64_t beams = 0, until = next_beam_stop(self->owner, machine, &beams);
    self->met = 0;
    self->is_by_cpu = false;
    self->start_pc = machine_pc(machine);
    if (filter || self->step) {
        pf_machine_observe(machine, self->step ? observe_step : observe, self);
        machine->probe.filter = filter;
        machine->probe.pc = self->start_pc;
        machine->probe.relents = self->step ? NULL : relents;
    }
    bool has_finished = pf_machine_run_until(machine, until, draw);
    pf_machine_observe(machine, NULL, NULL);
    uint64_t now = machine_time(machine);
    *end = (moment){now, self->is_by_cpu && !has_finished && now < until, machine_pc(machine)};
    for (size_t i = 0; now >= until && i < self->owner->breakpoint_count; i++)
        if (beams >> i & 1)
            meet(self, i);
    return has_finished;
}

/*
 * Conditions are judged where the machine stops, so that they see the whole of a write, and chips
 * that have caught up.
 */
static bool run_frame(debugger *self, watch *state, pf_machine *machine, const probe_filter *filter,
                      unsigned draw, breakpoint_hit *hit) {
    conditions_start(&state->tests, self->map, self->reload, machine);
    for (bool has_finished = false; !has_finished && !(state->step && state->step->has_arrived);) {
        moment end;
        has_finished = run_to_hit(state, machine, filter, draw, &end);
        for (size_t i = 0; i < self->breakpoint_count; i++) {
            if (!(state->met >> i & 1))
                continue;
            /* Only a stop at an instruction's own breakpoint has had that one already. */
            self->stopped_at = state->hits[i].kind == BREAK_ADDRESS ? end.time : 0;
            if (holds(state, &state->hits[i])) {
                *hit = state->hits[i];
                hit->at = end;
                return true;
            }
        }
    }
    return false;
}

bool debugger_run_frame(debugger *self, pf_machine *machine, goal *sought, unsigned draw,
                        breakpoint_hit *hit) {
    watch state;
    state.owner = self;
    state.sought = sought && sought->kind == GOAL_ADDRESS ? sought : NULL;
    state.step = NULL;
    /* Zeroing a new one would take as long as a whole frame of a machine that sleeps. */
    static _Thread_local probe_filter filter;
    bool is_observed = fill_filter(&filter, &state, machine);
    return run_frame(self, &state, machine, is_observed ? &filter : NULL, draw, hit);
}

bool stepping_run(debugger *self, pf_machine *machine, pf_observer guide, void *context,
                  step_stop *stop) {
    debugger without_breakpoints = {0};
    self = stop->heeds_breakpoints ? self : &without_breakpoints;
    errand step = {guide, context, false, false};
    watch state = {.owner = self, .step = &step};
    debugger_rest(self, machine);
    for (int i = 0; i < STEPPING_REACH_FRAMES && !step.has_arrived && !stop->is_hit; i++)
        stop->is_hit = run_frame(self, &state, machine, NULL, DRAW_AT_REST, &stop->hit);
    stop->is_unfinished = !step.has_arrived && !stop->is_hit;
    return step.has_arrived && !stop->is_hit;
}
