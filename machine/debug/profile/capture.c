#include "debug/profile/capture.h"

#include "debug/hooks.h"
#include "debug/past.h"
#include "debug/place.h"
#include "debug/profile/polling.h"

#include <string.h>

/* What is known between one event and the next. */
typedef struct {
    timeline *trace;
    uint32_t coprocessor_pc;
    blit next_blit; /* whose starter is known a few ticks before it starts */
} recorder;

static void note_step(timeline *trace, const pf_machine *machine, const pf_trace *event) {
    cpu_step *last = ARRAY_LAST(trace->steps);
    if (last && last->kind == PF_TRACE_SLEEP && event->kind == PF_TRACE_SLEEP)
        return;
    if (last)
        last->end = event->time;
    ARRAY_ADD(trace->steps, (cpu_step){
                                .start = event->time,
                                .end = UINT64_MAX,
                                .address = event->address,
                                .kind = event->kind,
                                .mode = (uint8_t)pf_machine_mode(machine),
                                .first_event = trace->events.count,
                            });
}

/* The instruction is read now, since the guest may rewrite it before the capture ends. */
static void note_starter(recorder *self, pf_machine *machine, pf_code code) {
    const cpu_step *step = ARRAY_LAST(self->trace->steps);
    if (code == PF_CODE_CPU && !step)
        return;
    uint32_t address = code == PF_CODE_CPU ? step->address : self->coprocessor_pc;
    self->next_blit =
        (blit){.starter = {true, code, address}, .step = self->trace->steps.count - 1};
    pf_machine_disassemble(machine, code, address, 0, &self->next_blit.instruction, NULL);
}

static void end_blit(timeline *trace, uint64_t time) {
    blit *last = ARRAY_LAST(trace->blits);
    if (last && !last->end)
        last->end = time;
}

static void start_blit(recorder *self, pf_machine *machine, uint64_t time) {
    const inspector *hooks = hooks_of(machine);
    end_blit(self->trace, time);
    blit started = self->next_blit;
    self->next_blit = (blit){0};
    started.start = time;
    started.first_event = self->trace->events.count;
    blit_setup *setup = &started.setup;
    hooks->describe_blit(machine->board, setup);
    pf_register all[PF_MAX_REGISTERS];
    size_t count = pf_machine_registers(machine, all);
    for (size_t i = 0; i < count && setup->register_count < BLIT_MAX_REGISTERS; i++)
        if (strcmp(all[i].group, hooks->blit_group) == 0)
            setup->registers[setup->register_count++] = all[i];
    ARRAY_ADD(self->trace->blits, started);
}

static bool observe(void *context, pf_machine *machine, const pf_trace *event) {
    recorder *self = context;
    timeline *trace = self->trace;
    if (!timeline_is_complete(trace))
        return false;
    switch (event->kind) {
    case PF_TRACE_INSTRUCTION:
    case PF_TRACE_EXCEPTION:
    case PF_TRACE_SLEEP: note_step(trace, machine, event); return false;
    case PF_TRACE_BLIT_START: start_blit(self, machine, event->time); break;
    case PF_TRACE_BLIT_END: end_blit(trace, event->time + 1); break;
    case PF_TRACE_BLIT_IDLE:
    case PF_TRACE_BLIT_STALL:
        if (!trace->blits.count) /* one from before the copy started */
            start_blit(self, machine, event->time);
        break;
    default: break;
    }
    event_role role = hooks_role_of(machine, event);
    if (role.opens_instruction)
        self->coprocessor_pc = event->address;
    if (role.starts_blit)
        note_starter(self, machine, role.code);
    if (hooks_of(machine)->note_event)
        hooks_of(machine)->note_event(machine->board, trace, event);
    ARRAY_ADD(trace->events, *event);
    return false;
}

/* An instruction from before the history can hold its first ticks, which only the map then has. */
static void add_unseen_ticks(capture *self, uint64_t seen_from) {
    const pf_frame *frame = pf_machine_frame(self->machine);
    timeline *trace = &self->trace;
    for (uint64_t time = trace->start; time < seen_from; time++)
        ARRAY_ADD(trace->events, (pf_trace){.kind = PF_TRACE_DMA,
                                            .time = time,
                                            .ticks = 1,
                                            .owner = frame->bus_map[time - trace->start],
                                            .cause = PF_NO_OWNER});
}

/* False if it is cancelled. */
static bool run_frames(capture *self, bool has_frame_before, uint64_t count,
                       const debug_cancel *cancel, debug_failure *failure) {
    timeline *trace = &self->trace;
    uint64_t seen_from = machine_time(self->machine);
    recorder state = {.trace = trace};
    pf_machine_observe(self->machine, observe, &state);
    if (has_frame_before)
        pf_machine_run_frame(self->machine, 0);
    bool is_wanted = true;
    while (self->frame_count < count && timeline_is_complete(trace) &&
           (is_wanted = debug_may_go_on(cancel, failure))) {
        raster *frame = &self->frames[self->frame_count++];
        *frame = place_raster(self->machine);
        pf_machine_run_frame(self->machine, PF_DRAW_BUS_MAP);
        frame->total = pf_machine_frame(self->machine)->total;
        trace->end = frame->start + frame->total;
        if (self->frame_count == 1)
            add_unseen_ticks(self, seen_from);
    }
    pf_machine_observe(self->machine, NULL, NULL);
    if (trace->steps.count && trace->steps.items[0].start > trace->start)
        trace->steps.items[0].start = trace->start;
    return is_wanted;
}

bool capture_take(capture *self, pf_machine *machine, uint64_t last, size_t count,
                  const debug_cancel *cancel, debug_failure *failure) {
    if (count > CAPTURE_MAX_FRAMES)
        return debug_fail(failure, DEBUG_BAD_REQUEST, "a capture holds at most %d frames",
                          CAPTURE_MAX_FRAMES);
    if (!past_check_frame(machine, last, failure))
        return false;
    const inspector *hooks = hooks_of(machine);
    uint64_t first = past_first_of(machine, last, count);
    const pf_past_frame *before = pf_machine_past_frame(machine, first - 1);
    *self = (capture){.trace.start = pf_machine_past_frame(machine, first)->start};
    self->machine = past_recall(machine, before ? before->start : self->trace.start, 0, failure);
    if (!self->machine)
        return false;
    self->model = pf_machine_status(self->machine).model;
    self->first_zone = pf_machine_status(self->machine).zone;
    self->trace.notes = calloc(1, hooks->timeline_notes_size + 1);
    if (self->trace.notes && !run_frames(self, before != NULL, last - first + 1, cancel, failure)) {
        capture_free(self);
        return false;
    }
    if (!self->trace.notes || !timeline_is_complete(&self->trace) ||
        !polling_find(&self->trace, self->machine)) {
        capture_free(self);
        return debug_fail_for_memory(failure);
    }
    ARRAY_EACH (one, self->trace.blits)
        hooks->tally_blit(&self->trace, one);
    return true;
}

void capture_free(capture *self) {
    pf_machine_destroy(self->machine);
    timeline_free(&self->trace);
}

const raster *capture_frame_at(const capture *self, uint64_t time) {
    const raster *frame = &self->frames[self->frame_count - 1];
    while (frame > self->frames && frame->start > time)
        frame--;
    return frame;
}
