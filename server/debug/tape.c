#include "debug/tape.h"

#include "protocol/rpc.h"

enum { MAX_WEIGHT = 16 << 20 };

static void note_position(tape *self, const pf_machine *machine) {
    self->frame = pf_machine_frame(machine)->number;
    self->time = pf_machine_status(machine).time;
}

void tape_start(tape *self, const pf_machine *machine, json_t *snapshot) {
    *self = (tape){.snapshot = snapshot, .steps = json_array()};
    note_position(self, machine);
}

static void add_step(tape *self, json_t *step) {
    self->weight += rpc_weigh(step);
    self->is_full |= self->weight > MAX_WEIGHT;
    if (!self->is_full)
        json_array_append(self->steps, step);
    json_decref(step);
}

void tape_advance(tape *self, const pf_machine *machine) {
    if (!self->steps)
        return;
    pf_status status = pf_machine_status(machine);
    uint64_t frames = pf_machine_frame(machine)->number - self->frame;
    if (frames)
        add_step(self, json_pack("{sI}", "frames", (json_int_t)frames));
    uint64_t from = frames ? status.frame_start : self->time;
    if (status.mid_frame && status.time > from)
        add_step(self, json_pack("{ss s{sI}}", "call", "debug.step", "params", "to",
                                 (json_int_t)status.time));
    note_position(self, machine);
}

void tape_add(tape *self, const pf_machine *machine, const char *method, json_t *params) {
    if (!self->steps)
        return;
    json_t *own = json_deep_copy(params);
    json_object_del(own, "machine");
    add_step(self, json_pack("{ss so}", "call", method, "params", own));
    note_position(self, machine);
}

json_t *tape_finish(tape *self, const pf_machine *machine, const char *hash) {
    tape_advance(self, machine);
    const pf_frame *frame = pf_machine_frame(machine);
    add_step(self, json_pack("{ss s{sI so*}}", "call", "stats.get", "expect", "frame",
                             (json_int_t)frame->number, "overruns",
                             frame->marked ? json_integer((json_int_t)frame->overruns) : NULL));
    if (hash)
        add_step(self, json_pack("{ss s{ss}}", "call", "screen.capture", "expect", "hash", hash));
    json_t *scenario = json_pack("{si ss sO s{sO}}", "version", 1, "name",
                                 self->is_full ? "A recording, cut short" : "A recording", "steps",
                                 self->steps, "machine", "snapshot", self->snapshot);
    tape_clear(self);
    return scenario;
}

void tape_clear(tape *self) {
    json_decref(self->snapshot);
    json_decref(self->steps);
    *self = (tape){0};
}
