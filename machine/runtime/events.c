/* What reaches into a machine from outside: events, and reads of its memory. */
#include "base/error.h"
#include "base/sizes.h"
#include "runtime/machine.h"

#include <inttypes.h>

static bool check_range(uint32_t address, size_t size, pf_error *error) {
    if (address >= ADDRESS_SPACE)
        return error_set(error, "the address $%" PRIX32 " is past the last one, $%X", address,
                         ADDRESS_SPACE - 1);
    if (size > ADDRESS_SPACE - address)
        return error_set(error, "%zu bytes from $%06" PRIX32 " run past the last address, $%X",
                         size, address, ADDRESS_SPACE - 1);
    return true;
}

bool pf_machine_read(pf_machine *machine, uint32_t address, uint8_t *bytes, size_t size,
                     pf_error *error) {
    if (!check_range(address, size, error))
        return false;
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = machine->model->peek(machine->board, address + i);
    return true;
}

static bool poke(pf_machine *machine, uint32_t address, pf_bytes bytes, pf_error *error) {
    if (!check_range(address, bytes.size, error))
        return false;
    for (uint32_t i = 0; i < bytes.size; i++)
        if (!machine->model->is_ram(machine->board, address + i))
            return error_set(error,
                             "the address $%06" PRIX32 " is not RAM as the memory map stands now, "
                             "so nothing was written",
                             address + i);
    for (uint32_t i = 0; i < bytes.size; i++)
        machine->model->poke(machine->board, address + i, bytes.data[i]);
    return true;
}

static bool press_key(pf_machine *machine, const char *code, bool down, pf_error *error) {
    const model *type = machine->model;
    if (!type->key)
        return error_set(error, "the model %s has no keyboard", type->info.name);
    if (!type->key(machine->board, code, down))
        return error_set(error,
                         "the %s keyboard has no key \"%.64s\"; keys have UI Events codes, such as "
                         "KeyA, Digit1, Space and ArrowUp",
                         type->info.name, code);
    return true;
}

static bool move_joystick(pf_machine *machine, pf_joystick stick, pf_error *error) {
    const model *type = machine->model;
    if (stick.in_mouse_port && !type->mouse)
        return error_set(error, "the model %s has only one joystick port", type->info.name);
    type->joystick(machine->board, stick);
    return true;
}

static bool move_mouse(pf_machine *machine, pf_mouse mouse, pf_error *error) {
    const model *type = machine->model;
    if (!type->mouse)
        return error_set(error, "the model %s has no mouse", type->info.name);
    type->mouse(machine->board, mouse);
    return true;
}

static bool set_picture_at(pf_machine *machine, uint32_t address, pf_error *error) {
    if (!check_range(address, 1, error))
        return false;
    markers_set_picture_at(&machine->markers, address);
    machine->frame.marked = machine->markers.marked;
    return true;
}

bool machine_perform(pf_machine *machine, const pf_event *event, pf_error *error) {
    switch (event->kind) {
    case PF_EVENT_JOYSTICK: return move_joystick(machine, event->joystick, error);
    case PF_EVENT_MOUSE: return move_mouse(machine, event->mouse, error);
    case PF_EVENT_DISK: return machine_change_disk(machine, event, error);
    case PF_EVENT_KEY: return press_key(machine, event->key.code, event->key.down, error);
    case PF_EVENT_POKE: return poke(machine, event->poke.address, event->poke.bytes, error);
    case PF_EVENT_PICTURE_AT: return set_picture_at(machine, event->picture_at, error);
    case PF_EVENT_REGISTERS: return machine_set_registers(machine, event, error);
    case PF_EVENT_SETTINGS:
        return machine_set_params(machine, event->settings.items, event->settings.count, error);
    }
    return error_set(error, "unknown kind of event %d", (int)event->kind);
}

bool pf_machine_apply(pf_machine *machine, pf_event *event, pf_error *error) {
    if (event->kind == PF_EVENT_REGISTERS && !event->registers.moment)
        event->registers.moment = machine_moment(machine);
    if (!machine_perform(machine, event, error))
        return false;
    /* A machine that has gone back from a crash now has another future. */
    if (!machine->model->halt_reason(machine->board))
        machine->crash = (crash_site){0};
    event->time = machine_time(machine);
    history_note_event(machine, event);
    return true;
}
