/* Where a board reports what happens in it, while someone observes. */
#ifndef BOARD_PROBE_H
#define BOARD_PROBE_H

#include "board/probe_filter.h"
#include "playfield.h"

typedef struct {
    pf_observer observer; /* NULL while nobody looks */
    void *context;
    pf_machine *machine;
    bool stop;                  /* the observer has asked for this run to end */
    const probe_filter *filter; /* if the observer wants only a few events; see there */
    struct step_log *steps;     /* if it also wants a summary of each step; see step_log.h */
    uint32_t pc;                /* at which the CPU's latest step began */
    /*
     * May be NULL. Otherwise it is asked when a stop is about to end the run between two of the
     * CPU's steps, and can take that back. RAM and the CPU are then up to date, but the chips may
     * lag.
     */
    bool (*relents)(void *context);
} probe;

static inline pf_trace probe_event(pf_trace_kind kind, uint64_t time, uint32_t ticks) {
    return (pf_trace){
        .kind = kind, .time = time, .ticks = ticks, .owner = PF_NO_OWNER, .cause = PF_NO_OWNER};
}

static inline void probe_report(probe *to, pf_trace event) {
    if (to && to->observer && to->observer(to->context, to->machine, &event))
        to->stop = true;
}

/* For a core that is between two of the CPU's steps. */
static inline bool probe_ends_run(probe *tap) {
    if (tap->stop && tap->relents && tap->relents(tap->context))
        tap->stop = false;
    return tap->stop;
}

#endif
