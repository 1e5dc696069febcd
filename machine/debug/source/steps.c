/*
 * A step is a search along the instructions that the CPU runs, each with how deep in calls it is.
 * Forwards, the machine is watched as it runs. Backwards, a copy runs through the recent past
 * again, and its trace is searched from the end.
 */
#include "debug/source/steps.h"

#include "debug/depth.h"
#include "debug/source/map.h"
#include "debug/stepping.h"
#include "runtime/machine.h"

enum { MOST_STEPS = 1000 };

/* ---- Judging instructions ---- */

typedef struct {
    const source_map *map;
    source_step unit;
    traced from;
    source_position origin;
    source_position found; /* of the instruction that was last judged */
} search;

static bool is_same_line(source_position a, source_position b) {
    return a.function == b.function && a.at.file == b.at.file && a.at.line == b.at.line;
}

static bool is_within(const source_map *map, uint32_t function, uint32_t outer) {
    while (function && function != outer)
        function = map_host_of(map, function);
    return function == outer;
}

/* The position as seen from the origin's function, for which an inlined call is just its line. */
static source_position seen_from_origin(const search *self, source_position position) {
    while (map_host_of(self->map, position.function) &&
           !is_within(self->map, self->origin.function, position.function))
        position = map_position_of_call(self->map, position);
    return position;
}

/* False if the step passes over the instruction whatever its line is. Otherwise it sets `found`. */
static bool look_at(search *self, traced next) {
    if (next.interrupts > self->from.interrupts ||
        (self->unit != SOURCE_STEP_INTO && next.depth > self->from.depth))
        return false;
    self->found = map_position_before(self->map, next.address);
    if (self->unit != SOURCE_STEP_INTO && next.depth == self->from.depth)
        self->found = seen_from_origin(self, self->found);
    return true;
}

static bool is_arrival(search *self, traced next) {
    if (!look_at(self, next))
        return false;
    bool has_left = next.depth < self->from.depth;
    if (self->unit == SOURCE_STEP_OUT)
        return has_left ||
               (map_host_of(self->map, self->origin.function) && self->found.is_statement &&
                !is_within(self->map, self->found.function, self->origin.function));
    if (self->found.is_statement &&
        (next.depth != self->from.depth || !is_same_line(self->found, self->origin)))
        return true;
    if (has_left) {
        self->from = next;
        self->origin = (source_position){.function = self->found.function};
    }
    return false;
}

/* ---- Forwards ---- */

typedef struct {
    search *search;
    moment start;
    depth_tracker tracker;
} advance;

static bool has_arrived(void *context, pf_machine *machine, const pf_trace *event) {
    advance *self = context;
    traced next;
    return depth_track(&self->tracker, machine, event, &next) &&
           moment_has_left(self->start, moment_of(event)) && is_arrival(self->search, next);
}

static bool step_forwards(debugger *self, search *wanted, pf_machine *machine, step_stop *stop) {
    advance state = {.search = wanted, .start = moment_now(machine)};
    stack_frame frames[2];
    bool has_caller = wanted->unit == SOURCE_STEP_OUT &&
                      stack_read(wanted->map, machine, frames, 2) == 2 &&
                      !frames[0].place.is_inlined;
    depth_start(&state.tracker, machine);
    if (stepping_run(self, machine, has_arrived, &state, stop))
        return true;
    if (has_caller) {
        stop->return_address = frames[1].address;
        stop->return_sp = frames[1].registers[MAP_STACK_POINTER];
    } else if (wanted->unit != SOURCE_STEP_OUT) {
        stepping_note_return(stop, &state.tracker);
    }
    return false;
}

/* ---- Backwards ---- */

/* A line can have several statements, and the step goes to the first of those that ran together. */
static const traced *start_of_line(search *self, const traced *first, const traced *last) {
    const traced *start = last;
    source_position line = self->origin = self->found;
    self->from = *last;
    for (const traced *next = last; next-- > first && next->depth >= last->depth;) {
        if (!look_at(self, *next) || !self->found.is_statement)
            continue;
        if (next->depth != last->depth || !is_same_line(self->found, line))
            break;
        start = next;
    }
    self->found = line;
    return start;
}

static const traced *find_earlier(void *context, const traced *first, const traced *last) {
    search *wanted = context, attempt = *wanted;
    attempt.from = *last;
    for (const traced *next = last; next-- > first;) {
        if (!is_arrival(&attempt, *next))
            continue;
        *wanted = attempt;
        return wanted->unit == SOURCE_STEP_OUT ? next : start_of_line(wanted, first, next);
    }
    return NULL;
}

static bool step_back(debugger *self, search *wanted, pf_machine *machine, step_stop *stop,
                      const debug_cancel *cancel, debug_failure *failure) {
    trace_search earlier = {find_earlier, wanted,
                            wanted->unit == SOURCE_STEP_OUT ? "call of this function"
                                                            : "earlier line"};
    return stepping_search_back(self, machine, earlier, stop, cancel, failure);
}

/* ---- Either way ---- */

/* At an inlined call that a step has stopped before, the way in takes no time. */
static bool enter_inlined(search *self, uint32_t pc) {
    for (source_position inner = map_position_before(self->map, pc);
         map_host_of(self->map, inner.function); inner = map_position_of_call(self->map, inner)) {
        self->found = inner;
        if (map_host_of(self->map, inner.function) == self->origin.function)
            return true;
    }
    return false;
}

bool steps_by_source(debugger *self, pf_machine *machine, source_step unit, int64_t count,
                     step_stop *stop, const debug_cancel *cancel, debug_failure *failure) {
    source_map *map = machine->source.map;
    if (llabs(count) > MOST_STEPS)
        return debug_fail(failure, DEBUG_BAD_REQUEST, "a step takes at most %d lines", MOST_STEPS);
    if (!map || (unit != SOURCE_STEP_OUT && !map->statements.count))
        return debug_fail(failure, DEBUG_WRONG_STATE,
                          "the program has no line numbers; build it with debug information, or "
                          "step by instructions");
    for (int64_t left = llabs(count); left > 0; left--) {
        pf_status status = pf_machine_status(machine);
        search wanted = {
            map, unit, {status.time, status.pc, 0, 0}, .origin = map_position_now(map, machine)};
        if (!debug_may_go_on(cancel, failure) ||
            (count < 0 && !step_back(self, &wanted, machine, stop, cancel, failure)))
            return false;
        bool is_there = count < 0 ||
                        (unit == SOURCE_STEP_INTO && enter_inlined(&wanted, status.pc)) ||
                        step_forwards(self, &wanted, machine, stop);
        debugger_rest(self, machine);
        if (!is_there || stop->is_hit)
            break;
        map->stepped_to.time = machine_time(machine);
        map->stepped_to.position = wanted.found;
    }
    return true;
}
