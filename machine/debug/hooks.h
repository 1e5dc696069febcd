/* The way from a machine to what only its model can say. For this folder's own use. */
#ifndef DEBUG_HOOKS_H
#define DEBUG_HOOKS_H

#include "board/inspector.h"
#include "runtime/machine.h"

/* Never NULL: a model without an inspector has one with no hooks. */
static inline const inspector *hooks_of_model(const model *kind) {
    static const inspector none;
    return kind->inspector ? kind->inspector : &none;
}

static inline const inspector *hooks_of(const pf_machine *machine) {
    return hooks_of_model(machine->model);
}

static inline event_role hooks_role_of(const pf_machine *machine, const pf_trace *event) {
    const inspector *hooks = hooks_of(machine);
    return hooks->role_of ? hooks->role_of(machine->board, event) : (event_role){0};
}

#endif
