/*
 * A snapshot's past: a second snapshot from a few frames earlier, with no event between the two.
 * It is only ever a means to a history, so a release that runs it differently just goes without.
 */
#include "runtime/machine.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PAST_FRAMES = 600 };

/* NULL if no frame has started since the last event. */
static const pf_past_frame *earliest_frame(const pf_machine *machine, uint32_t frames) {
    const logged_event *last = machine->history.applied;
    const pf_past_frame *earliest = NULL;
    for (uint64_t back = 0; back < frames && back < MAX_PAST_FRAMES; back++) {
        const pf_past_frame *frame = pf_machine_past_frame(machine, machine->frame.number - back);
        if (!frame || (last && last->event.time > frame->start))
            break;
        earliest = frame;
    }
    return earliest;
}

uint8_t *pf_machine_save_with_history(pf_machine *machine, uint32_t frames, size_t *size,
                                      pf_error *error) {
    const pf_past_frame *first = earliest_frame(machine, frames);
    if (!first)
        return pf_machine_save(machine, size, error);
    pf_machine *earlier = pf_machine_recall(machine, first->start, 0, error);
    size_t past_size = 0;
    uint8_t *past = earlier ? machine_save_without_volume(earlier, &past_size, error) : NULL;
    uint8_t *whole = past ? machine_save(machine, (pf_bytes){past, past_size}, size, error) : NULL;
    free(past);
    pf_machine_destroy(earlier);
    return whole;
}

static bool catch_up(pf_machine *earlier, pf_machine *machine) {
    uint64_t time = machine_time(machine);
    for (int i = 0; i <= MAX_PAST_FRAMES && machine_time(earlier) < time; i++)
        pf_machine_run_until(earlier, time, 0);
    return earlier->frame.number == machine->frame.number &&
           strcmp(pf_machine_digest(earlier).text, pf_machine_digest(machine).text) == 0;
}

void machine_rebuild_history(pf_machine *machine, pf_bytes past) {
    /* Made without a history, so that a past within the past is not followed. */
    pf_config config = machine_config(machine, past, 0);
    pf_machine *earlier = machine_create(&config, machine->files.original, NULL);
    if (earlier && history_init(&earlier->history, machine->history.wanted, &machine->pool) &&
        catch_up(earlier, machine)) {
        machine->history = earlier->history;
        earlier->history = (history){0};
    }
    pf_machine_destroy(earlier);
}
