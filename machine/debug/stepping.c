/* A machine only ever runs forwards, so a step back is a seek to an earlier time in its history. */
#include "debug/debugger.h"

#include "debug/depth.h"
#include "debug/past.h"
#include "debug/stepping.h"
#include "runtime/machine.h"

#include <inttypes.h>
#include <stdlib.h>

/* Counts instructions, and stops before the one that brings `left` to 0. */
typedef struct {
    moment start;
    int64_t left;
} countdown;

static bool count_down(void *context, pf_machine *machine, const pf_trace *event) {
    (void)machine;
    countdown *self = context;
    return event->kind == PF_TRACE_INSTRUCTION && moment_has_left(self->start, moment_of(event)) &&
           --self->left <= 0;
}

/* An interrupt may come before the instruction that is to be stepped over. */
typedef struct {
    depth_tracker tracker;
    step_unit unit;
    uint32_t pc;
    bool has_begun;
} passage;

static bool has_passed(void *context, pf_machine *machine, const pf_trace *event) {
    passage *self = context;
    traced next;
    if (!depth_track(&self->tracker, machine, event, &next) || next.interrupts > 0 ||
        (self->unit == STEP_OVER && next.depth > 0))
        return false;
    bool is_past = self->has_begun || next.address != self->pc;
    self->has_begun = true;
    return is_past;
}

void stepping_note_return(step_stop *stop, const depth_tracker *tracker) {
    if (tracker->count && tracker->calls[0].kind == ENTRY_CALL) {
        stop->return_address = tracker->calls[0].return_address;
        stop->return_sp = tracker->calls[0].sp;
    }
}

static void pass_one(debugger *self, pf_machine *machine, step_unit unit, step_stop *stop) {
    passage state = {.unit = unit, .pc = machine_pc(machine)};
    depth_start(&state.tracker, machine);
    if (!stepping_run(self, machine, has_passed, &state, stop))
        stepping_note_return(stop, &state.tracker);
}

/* The system keeps its vectors and jump tables in RAM, but those lead straight back to it. */
static bool is_in_program(void *context, pf_machine *machine, const pf_trace *event) {
    (void)context;
    pf_instruction next = {0};
    if (event->kind != PF_TRACE_INSTRUCTION ||
        !machine->model->is_ram(machine->board, event->address))
        return false;
    pf_machine_disassemble(machine, PF_CODE_CPU, event->address, pf_machine_mode(machine), &next,
                           NULL);
    return next.flow != PF_FLOW_JUMP || !next.has_target ||
           machine->model->is_ram(machine->board, next.target);
}

static bool seek(pf_machine *machine, uint64_t time, debug_failure *failure) {
    return pf_machine_seek(machine, time, DRAW_AT_REST, &failure->error) ||
           debug_fail_as(failure, DEBUG_WRONG_STATE);
}

static bool go_to_frame(pf_machine *machine, uint64_t number, debug_failure *failure) {
    const pf_past_frame *frame = pf_machine_past_frame(machine, number);
    const pf_past_frame *next = pf_machine_past_frame(machine, number + 1);
    if (frame || (next && number == 0))
        return seek(machine, frame ? frame->start + frame->total : next->start, failure);
    pf_history span = pf_machine_history(machine);
    if (span.first > span.last)
        return debug_fail(failure, DEBUG_WRONG_STATE, "the machine's history has no frames");
    return debug_fail(failure, DEBUG_WRONG_STATE,
                      "the history has only frames %" PRIu64 " to %" PRIu64, span.first, span.last);
}

static const traced *find_passed(void *context, const traced *first, const traced *last) {
    const step_unit *unit = context;
    for (const traced *next = last; next-- > first;)
        if (next->interrupts <= last->interrupts &&
            (*unit == STEP_INTO || next->depth <= last->depth))
            return next;
    return NULL;
}

static bool go_to_time(pf_machine *machine, int64_t time, debug_failure *failure) {
    if (time < 0)
        return debug_fail(failure, DEBUG_WRONG_STATE, "that is before the machine was switched on");
    uint64_t wanted = (uint64_t)time;
    if (wanted < machine_time(machine) ||
        (wanted > machine_time(machine) && wanted <= pf_machine_history(machine).end))
        return seek(machine, wanted, failure);
    if (wanted - machine_time(machine) > pf_machine_status(machine).model->ticks_per_second)
        return debug_fail(failure, DEBUG_BAD_REQUEST,
                          "that is over a second ahead; use machine.step");
    past_run_to(machine, wanted, DRAW_AT_REST);
    return true;
}

static bool step_frames(pf_machine *machine, int64_t count, debug_failure *failure) {
    int64_t number = (int64_t)pf_machine_frame(machine)->number + count;
    if (count < 0)
        return go_to_frame(machine, (uint64_t)(number + pf_machine_status(machine).mid_frame),
                           failure);
    if (count > STEPPING_REACH_FRAMES)
        return debug_fail(failure, DEBUG_BAD_REQUEST,
                          "that is over %d frames ahead; use machine.step", STEPPING_REACH_FRAMES);
    while (count-- > 0)
        pf_machine_run_frame(machine, DRAW_AT_REST);
    return true;
}

/* To the start of a line. Lines can be long and short in turn, so they are counted in pairs. */
static bool step_lines(pf_machine *machine, int64_t count, debug_failure *failure) {
    pf_status status = pf_machine_status(machine);
    const int *ticks = status.beam.row_ticks;
    int64_t odd = count % 2 ? ticks[(status.beam.row + (count < 0)) % 2] * (count % 2) : 0;
    int64_t line_start = (int64_t)status.time - status.beam.column;
    return go_to_time(machine, line_start + count / 2 * (ticks[0] + ticks[1]) + odd, failure);
}

static bool step(debugger *self, pf_machine *machine, step_unit unit, int64_t count,
                 step_stop *stop, const debug_cancel *cancel, debug_failure *failure) {
    if (unit == STEP_FRAME)
        return step_frames(machine, count, failure);
    if (unit == STEP_BEAM_LINE)
        return step_lines(machine, count, failure);
    bool passes = unit == STEP_INTO || unit == STEP_OVER;
    if (passes && llabs(count) != 1)
        return debug_fail(failure, DEBUG_BAD_REQUEST,
                          "a step into or over a call must have a count of 1 or -1");
    if (unit == STEP_PROGRAM && count != 1)
        return debug_fail(failure, DEBUG_BAD_REQUEST,
                          "a step to the program must have a count of 1");
    if (count < 0 && passes)
        return stepping_search_back(self, machine,
                                    (trace_search){find_passed, &unit, "earlier instruction"}, stop,
                                    cancel, failure);
    if (count < 0)
        return stepping_count_back(self, machine, (uint64_t)-count, stop, cancel, failure);
    if (passes)
        pass_one(self, machine, unit, stop);
    else if (unit == STEP_PROGRAM)
        stepping_run(self, machine, is_in_program, NULL, stop);
    else
        stepping_run(self, machine, count_down, &(countdown){moment_now(machine), count}, stop);
    return true;
}

static bool rest_if(bool has_moved, debugger *self, const pf_machine *machine) {
    if (has_moved)
        debugger_rest(self, machine);
    return has_moved;
}

bool debugger_step(debugger *self, pf_machine *machine, step_unit unit, int64_t count,
                   step_stop *stop, const debug_cancel *cancel, debug_failure *failure) {
    return rest_if(step(self, machine, unit, count, stop, cancel, failure), self, machine);
}

bool debugger_go_to(debugger *self, pf_machine *machine, int64_t time, debug_failure *failure) {
    return rest_if(go_to_time(machine, time, failure), self, machine);
}

bool debugger_rewind(debugger *self, pf_machine *machine, uint64_t frame, debug_failure *failure) {
    return rest_if(go_to_frame(machine, frame, failure), self, machine);
}
