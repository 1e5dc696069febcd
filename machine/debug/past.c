#include "debug/past.h"

#include "runtime/machine.h"

#include <inttypes.h>

unsigned past_undrawn(const pf_machine *machine) {
    const pf_frame *frame = pf_machine_frame(machine);
    unsigned missing = frame->bus_map || frame->number == 0 ? 0 : PF_DRAW_BUS_MAP;
    size_t views = pf_machine_status(machine).model->view_count;
    for (unsigned view = 0; view < views; view++)
        if (!frame->pixels[view])
            missing |= PF_DRAW_VIEW(view);
    return missing;
}

bool past_draws_less(const pf_machine *machine) {
    unsigned wanted = (PF_DRAW_VIEW(machine->model->info.view_count) - 1) | PF_DRAW_BUS_MAP;
    return wanted & ~machine->output.draw;
}

bool past_check_frame(const pf_machine *machine, uint64_t number, debug_failure *failure) {
    if (pf_machine_past_frame(machine, number))
        return true;
    pf_history span = pf_machine_history(machine);
    if (span.first > span.last)
        return debug_fail(failure, DEBUG_WRONG_STATE,
                          "the machine's history has no frames; step it first, and keep "
                          "history_frames above 0");
    return debug_fail(failure, DEBUG_BAD_REQUEST,
                      "frame %" PRIu64 " is outside the history, which has frames %" PRIu64
                      " to %" PRIu64,
                      number, span.first, span.last);
}

uint64_t past_first_of(const pf_machine *machine, uint64_t last, uint64_t count) {
    uint64_t first = last;
    while (last - first + 1 < count && pf_machine_past_frame(machine, first - 1))
        first--;
    return first;
}

pf_machine *past_recall(pf_machine *machine, uint64_t time, unsigned draw, debug_failure *failure) {
    pf_machine *copy = pf_machine_recall(machine, time, draw, &failure->error);
    if (!copy)
        debug_fail_as(failure, DEBUG_WRONG_STATE);
    return copy;
}

pf_machine *past_recall_frame(pf_machine *machine, uint64_t number, unsigned draw,
                              debug_failure *failure) {
    if (!past_check_frame(machine, number, failure))
        return NULL;
    const pf_past_frame *frame = pf_machine_past_frame(machine, number);
    return past_recall(machine, frame->start + frame->total, draw, failure);
}

void past_run_to(pf_machine *machine, uint64_t time, unsigned draw) {
    while (machine_time(machine) < time)
        pf_machine_run_until(machine, time, draw);
}
