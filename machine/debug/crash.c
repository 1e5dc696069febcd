#include "debug/crash.h"

#include "debug/hooks.h"
#include "debug/moment.h"
#include "debug/past.h"

#include <string.h>

/* A ROM that reports over the serial port takes some frames to halt. */
enum { MOST_HANDLER_FRAMES = 32 };
/* On its way a handler may pass through a vector or a jump table in RAM, but no more. */
enum { MOST_JUMPS_IN_RAM = 3 };

typedef struct {
    moment step; /* the instruction in progress; not between steps if an interrupt is taken */
    bool has_written;
    unsigned steps_in_ram; /* in a row */
    bool has_seen_program;
    moment fault; /* the last after which the program has not gone on, or zeroed */
} search;

static void note_step(search *self, pf_machine *machine, const pf_trace *event) {
    self->step = (moment){event->time, event->kind == PF_TRACE_INSTRUCTION, event->address};
    self->has_written = false;
    bool is_in_ram = machine->model->is_ram(machine->board, event->address);
    self->steps_in_ram = is_in_ram ? self->steps_in_ram + 1 : 0;
    if (self->steps_in_ram > MOST_JUMPS_IN_RAM) {
        self->has_seen_program = true;
        self->fault = (moment){0};
    }
}

static bool follow(void *context, pf_machine *machine, const pf_trace *event) {
    search *self = context;
    if (event->kind == PF_TRACE_INSTRUCTION || event->kind == PF_TRACE_EXCEPTION) {
        note_step(self, machine, event);
    } else if (event->kind == PF_TRACE_CYCLE) {
        if (self->step.is_between_steps && !self->fault.time &&
            hooks_of(machine)->shows_fault(machine->board, event, self->has_written)) {
            self->fault = self->step;
            self->steps_in_ram = 0;
        }
        self->has_written |= event->write;
    } else if (event->kind == PF_TRACE_SLEEP && !self->fault.time && self->steps_in_ram &&
               machine->model->halt_reason(machine->board)) {
        self->fault = self->step; /* a double fault, which reaches no handler */
    }
    return false;
}

/* The start of the frame that is so many before the one in which it halted, or of the history. */
static uint64_t search_start(const pf_machine *machine, unsigned frames) {
    uint64_t start = machine->crash.alive_at;
    const pf_past_frame *frame;
    for (uint64_t number = machine->frame.number;
         frames && (frame = pf_machine_past_frame(machine, number)); number--) {
        if (frame->start < start) {
            start = frame->start;
            frames--;
        }
    }
    return start;
}

static search search_frames(pf_machine *machine, unsigned frames) {
    search found = {0};
    pf_machine *copy = pf_machine_recall(machine, search_start(machine, frames), 0, NULL);
    if (!copy)
        return found;
    uint64_t end = machine_time(machine);
    pf_machine_observe(copy, follow, &found);
    while (!copy->model->halt_reason(copy->board) && machine_time(copy) < end)
        pf_machine_run_until(copy, end, 0);
    pf_machine_destroy(copy);
    return found;
}

static void note_site(crash_site *site, pf_machine *then) {
    pf_register registers[PF_MAX_REGISTERS];
    size_t count = pf_machine_registers(then, registers), own = 0;
    for (; own < count && own < CRASH_MAX_REGISTERS && !strcmp(registers[own].group, "cpu"); own++)
        site->values[own] = registers[own].value;
    pf_status status = pf_machine_status(then);
    site->value_count = own;
    site->time = status.time;
    site->pc = status.pc;
    site->mode = pf_machine_mode(then);
    site->is_found = true;
}

void crash_prepare(pf_machine *machine) {
    history *past = &machine->history;
    if (!past->wanted && hooks_of(machine)->shows_fault)
        past->is_private = history_init(past, MOST_HANDLER_FRAMES, &machine->pool);
    if (!past->frames)
        past->wanted = 0;
}

void crash_examine(pf_machine *machine) {
    if (machine->crash.is_examined || !machine->model->halt_reason(machine->board) ||
        !hooks_of(machine)->shows_fault)
        return;
    machine->crash.is_examined = true;
    bool is_private = machine->history.is_private;
    machine->history.is_private = false;
    search found = search_frames(machine, 1);
    if (!found.fault.time && !found.has_seen_program)
        found = search_frames(machine, MOST_HANDLER_FRAMES);
    debug_failure failure;
    pf_machine *then = found.fault.time ? moment_recall(machine, found.fault, &failure) : NULL;
    if (then)
        note_site(&machine->crash, then);
    pf_machine_destroy(then);
    machine->history.is_private = is_private;
}

bool crash_is_shown(const pf_machine *machine) {
    return machine_crash(machine) != NULL;
}

moment crash_shown_moment(const pf_machine *machine) {
    const crash_site *site = machine_crash(machine);
    return site ? (moment){site->time, true, site->pc} : moment_now(machine);
}

bool crash_go_back(pf_machine *machine, debug_failure *failure) {
    return !crash_is_shown(machine) ||
           moment_seek(machine, crash_shown_moment(machine), DRAW_AT_REST, failure);
}
