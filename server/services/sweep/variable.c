#include "services/sweep/variable.h"

#include "debug/debugger.h"
#include "debug/source/expressions/expression.h"
#include "dwarf/debug_info.h"
#include "json/address.h"

#include <limits.h>

/* A minute of PAL, for a disk to load and a title screen to pass. */
enum { PATIENCE_FRAMES = 3000 };

static uint64_t frames_of(const pf_machine *machine) {
    return pf_machine_frame(machine)->number;
}

static bool locate(variable *self, pf_machine *machine, const json_t *place, rpc_error *error) {
    pf_status status = pf_machine_status(machine);
    pf_machine *ahead = address_look_ahead(
        place, machine,
        status.drive.name || status.volume.name ? PATIENCE_FRAMES : address_patience(machine));
    pf_machine *loaded = ahead ? ahead : machine;
    /* The program may start in the frame that brings its symbols. */
    self->read_after = frames_of(loaded) - (ahead != NULL);
    bool is_found = address_read(place, "param", loaded, &self->address, error);
    uint32_t address;
    debug_failure unused;
    if (is_found && !self->size &&
        !expression_locate(debug_info_of(loaded), loaded, json_string_value(place), &address,
                           &self->size, &unused))
        self->size = 0;
    pf_machine_destroy(ahead);
    return is_found;
}

static bool find_reader(variable *self, pf_machine *machine) {
    while (frames_of(machine) < self->read_after)
        pf_machine_run_frame(machine, 0);
    debugger watcher = {
        .breakpoints = {{BREAK_READ, .address = self->address, .length = self->size}},
        .breakpoint_count = 1};
    breakpoint_hit hit;
    for (int frame = 0; frame < PATIENCE_FRAMES; frame++) {
        self->read_after = frames_of(machine);
        if (debugger_run_frame(&watcher, machine, NULL, 0, &hit)) {
            self->reader = hit.pc;
            return true;
        }
    }
    return false;
}

static bool store(const variable *self, pf_machine *machine, int32_t value, pf_error *error) {
    bool is_big_endian = pf_machine_status(machine).model->big_endian;
    uint8_t bytes[sizeof value];
    for (uint32_t i = 0; i < self->size; i++)
        bytes[is_big_endian ? self->size - 1 - i : i] = (uint8_t)((uint32_t)value >> CHAR_BIT * i);
    pf_event event = {.kind = PF_EVENT_POKE, .poke = {self->address, {bytes, self->size}}};
    return pf_machine_apply(machine, &event, error);
}

bool variable_find(variable *self, pf_machine *machine, const json_t *place, uint32_t size,
                   rpc_error *error) {
    *self = (variable){.size = size};
    if (!locate(self, machine, place, error))
        return false;
    rpc_quoted name = rpc_quote_value(place);
    if (!self->size)
        return rpc_fail(error, RPC_INVALID_PARAMS,
                        "the program's symbols do not say how large %s is; give its size in bytes, "
                        "such as size=2, or sweep builds if it is a constant",
                        name.text);
    if (self->size > sizeof(int32_t))
        return rpc_fail(
            error, RPC_INVALID_PARAMS,
            "%s has %u bytes, and a sweep varies a number of up to 4; name a part of it", name.text,
            self->size);
    if (!find_reader(self, machine)) {
        const char *halt_reason = pf_machine_status(machine).halt_reason;
        if (halt_reason)
            return rpc_fail(error, RPC_WRONG_STATE, "the CPU halted before it read %s: %s",
                            name.text, halt_reason);
        return rpc_fail(error, RPC_WRONG_STATE,
                        "the program does not read %s in %d frames, so no value could make a "
                        "difference; start from a snapshot of the game, or make it volatile",
                        name.text, PATIENCE_FRAMES);
    }
    pf_error cause;
    return store(self, machine, 0, &cause) ||
           rpc_fail(error, RPC_INVALID_PARAMS, "%s cannot be set: %s", name.text, cause.message);
}

void variable_run_frame(const variable *self, pf_machine *machine, int32_t value, bool *is_held) {
    uint64_t frame = frames_of(machine);
    if (frame < self->read_after) {
        pf_machine_run_frame(machine, 0);
        return;
    }
    /* The reader may be a routine of many uses, so it is watched for all of its first frame. */
    debugger watcher = {
        .breakpoints = {{BREAK_WRITE, .address = self->address, .length = self->size},
                        {BREAK_ADDRESS, .address = self->reader}},
        .breakpoint_count = frame == self->read_after ? 2 : 1,
    };
    breakpoint_hit hit;
    while (frames_of(machine) == frame && debugger_run_frame(&watcher, machine, NULL, 0, &hit)) {
        *is_held |= hit.kind == BREAK_ADDRESS;
        if (*is_held)
            store(self, machine, value, NULL);
    }
    *is_held = true;
    store(self, machine, value, NULL);
}
