/* Running backwards: a copy runs the history forwards, a stretch at a time from the latest. */
#include "debug/crash.h"
#include "debug/debugger.h"
#include "debug/past.h"
#include "debug/stepping.h"
#include "runtime/machine.h"

/* Each stretch is longer than the last, up to this, since most hits are near. */
enum { LONGEST_STRETCH = 128, GROWTH = 4 };

typedef struct {
    moment before; /* hits count only if they stop the machine earlier than this */
    bool is_found;
    breakpoint_hit *hit;
} search;

/* Notes the last hit from `start` on, in frames that begin by `end`. */
static bool search_stretch(search *self, debugger *points, pf_machine *machine, uint64_t start,
                           uint64_t end, const debug_cancel *cancel, debug_failure *failure) {
    pf_machine *copy = past_recall(machine, start, 0, failure);
    if (!copy)
        return false;
    points->stopped_at = 0;
    bool is_wanted = true;
    while (machine_time(copy) <= end && (is_wanted = debug_may_go_on(cancel, failure))) {
        breakpoint_hit hit;
        if (debugger_run_frame(points, copy, NULL, 0, &hit) &&
            moment_is_before(machine, hit.at, self->before)) {
            *self->hit = hit;
            self->is_found = true;
        }
    }
    pf_machine_destroy(copy);
    return is_wanted;
}

bool debugger_run_back(debugger *self, pf_machine *machine, const debug_cancel *cancel,
                       bool *is_hit, breakpoint_hit *hit, debug_failure *failure) {
    search found = {.before = crash_shown_moment(machine), .hit = hit};
    pf_status status = pf_machine_status(machine);
    uint64_t number = pf_machine_frame(machine)->number, stopped_at = self->stopped_at;
    uint64_t start = status.frame_start, end = status.time;
    bool is_good = true;
    unsigned frames = 1;
    do {
        for (unsigned i = 0; i < frames && pf_machine_past_frame(machine, number); i++)
            start = pf_machine_past_frame(machine, number--)->start;
        if (self->breakpoint_count)
            is_good = search_stretch(&found, self, machine, start, end, cancel, failure);
        end = start - 1;
        frames = frames * GROWTH < LONGEST_STRETCH ? frames * GROWTH : LONGEST_STRETCH;
    } while (is_good && !found.is_found && pf_machine_past_frame(machine, number));
    self->stopped_at = stopped_at;
    if (!is_good || !moment_seek(machine, found.is_found ? hit->at : (moment){.time = start},
                                 DRAW_AT_REST, failure))
        return false;
    *is_hit = found.is_found;
    self->stopped_at = *is_hit && hit->kind == BREAK_ADDRESS ? hit->at.time : 0;
    return true;
}

bool stepping_go_back(debugger *self, pf_machine *machine, moment start, step_stop *stop,
                      const debug_cancel *cancel, debug_failure *failure) {
    if (stop->heeds_breakpoints && self->breakpoint_count) {
        search found = {.before = moment_now(machine), .hit = &stop->hit};
        if (!search_stretch(&found, self, machine, start.time, machine_time(machine), cancel,
                            failure))
            return false;
        stop->is_hit = found.is_found && moment_is_before(machine, start, stop->hit.at);
    }
    return moment_seek(machine, stop->is_hit ? stop->hit.at : start, DRAW_AT_REST, failure);
}
