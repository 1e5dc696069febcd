#include "debug/moment.h"

#include "debug/past.h"
#include "runtime/machine.h"

static bool is_there(void *context, pf_machine *machine, const pf_trace *event) {
    (void)machine;
    const moment *wanted = context;
    /* The CPU is at another address at that time if its PC was then set. */
    return event->time >= wanted->time &&
           (event->kind == PF_TRACE_SLEEP ||
            ((event->kind == PF_TRACE_INSTRUCTION || event->kind == PF_TRACE_EXCEPTION) &&
             event->address == wanted->pc));
}

/* From a tick before it. The second run is for a moment that starts a frame. */
static void approach(pf_machine *machine, moment wanted, unsigned draw) {
    pf_machine_observe(machine, is_there, &wanted);
    if (pf_machine_run_until(machine, wanted.time + 1, draw))
        pf_machine_run_until(machine, wanted.time + 1, draw);
    pf_machine_observe(machine, NULL, NULL);
}

bool moment_seek(pf_machine *machine, moment wanted, unsigned draw, debug_failure *failure) {
    if (wanted.is_between_steps && pf_machine_seek(machine, wanted.time - 1, draw, NULL)) {
        approach(machine, wanted, draw);
        if (machine_time(machine) == wanted.time)
            return true;
    }
    return pf_machine_seek(machine, wanted.time, draw, &failure->error) ||
           debug_fail_as(failure, DEBUG_WRONG_STATE);
}

pf_machine *moment_recall(pf_machine *machine, moment wanted, debug_failure *failure) {
    pf_machine *copy = past_recall(machine, wanted.time - wanted.is_between_steps, 0, failure);
    if (copy && wanted.is_between_steps)
        approach(copy, wanted, 0);
    return copy;
}

moment moment_now(const pf_machine *machine) {
    pf_status status = pf_machine_status(machine);
    return (moment){status.time, true, status.pc};
}

bool moment_has_left(moment start, moment step) {
    return step.time > start.time || step.pc != start.pc;
}

bool moment_is_before(pf_machine *machine, moment first, moment second) {
    if (first.time != second.time || !first.is_between_steps || first.pc == second.pc)
        return first.time < second.time;
    pf_machine *copy = moment_recall(machine, first, &(debug_failure){0});
    if (!copy)
        return false;
    approach(copy, second, 0);
    bool has_met = !moment_has_left(second, moment_now(copy));
    pf_machine_destroy(copy);
    return has_met;
}
