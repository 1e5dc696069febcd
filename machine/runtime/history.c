#include "runtime/history.h"

#include "base/error.h"
#include "runtime/machine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Fewer keyframes take less memory, and more make a shorter replay. */
enum { KEYFRAME_INTERVAL = 100 };
/* Thinning stops at a replay of some seconds; then the history is shortened. */
enum { WIDEST_GAP = 6400 };
enum { MAX_EVENT_BYTES = 16 * 1024 * 1024 };

static size_t ring_size(const history *past) {
    return past->wanted + 2 * (size_t)KEYFRAME_INTERVAL;
}

bool history_init(history *past, uint32_t frames, arena *pool) {
    past->wanted = frames;
    past->frames = frames ? arena_allocate(pool, ring_size(past) * sizeof *past->frames) : NULL;
    return !frames || past->frames;
}

static void drop_checkpoint(history *past, checkpoint **link) {
    checkpoint *dropped = *link;
    *link = dropped->next;
    past->keyframe_bytes -= keyframe_free(&dropped->state);
    free(dropped);
}

void history_clear(history *past) {
    while (past->oldest)
        drop_checkpoint(past, &past->oldest);
    event_log_drop_after(&past->events, NULL);
    *past =
        (history){.wanted = past->wanted, .is_private = past->is_private, .frames = past->frames};
}

static void drop_oldest(history *past) {
    drop_checkpoint(past, &past->oldest);
    /* Later checkpoints and the machine may still point to this one. */
    if (past->oldest->included)
        event_log_drop_before(&past->events, past->oldest->included);
}

void history_start_frame(pf_machine *machine) {
    history *past = &machine->history;
    uint64_t frames = machine->frame.number;
    checkpoint *newest = past->oldest;
    while (newest && newest->next)
        newest = newest->next;
    if (!past->wanted || frames < past->resumes_at ||
        (newest && frames < newest->frames + KEYFRAME_INTERVAL))
        return;

    checkpoint *added = malloc(sizeof *added);
    if (added) {
        *added = (checkpoint){.frames = frames,
                              .time = machine_time(machine),
                              .frame_start = machine->markers.frame_start,
                              .included = past->applied};
        *(newest ? &newest->next : &past->oldest) = added;
    }
    /* Out of memory, the machine matters more than its past. */
    if (!added || !machine_save_keyframe(machine, &added->state, newest ? &newest->state : NULL))
        history_clear(past);
    else
        past->keyframe_bytes += added->state.added_bytes + added->state.small.capacity;
    while (past->oldest && past->oldest->next &&
           past->oldest->next->frames + past->wanted <= frames)
        drop_oldest(past);
}

void history_note_progress(pf_machine *machine, uint64_t overruns_before) {
    history *past = &machine->history;
    const pf_frame *frame = &machine->frame;
    if (!past->oldest || machine_time(machine) <= past->end)
        return;
    past->end = machine_time(machine);
    past->last_frame = frame->number;
    if (machine->mid_frame)
        return;
    if (frame->number > past->overwritten + ring_size(past))
        past->overwritten = frame->number - ring_size(past);
    pf_past_frame *kept = &past->frames[frame->number % ring_size(past)];
    *kept = (pf_past_frame){
        .start = machine->markers.frame_start - frame->total,
        .total = frame->total,
        .late = frame->overruns > overruns_before,
    };
    memcpy(kept->used, frame->used, sizeof kept->used);
}

void pf_machine_drop_future(pf_machine *machine) {
    history *past = &machine->history;
    for (checkpoint **link = &past->oldest; *link;)
        if ((*link)->time > machine_time(machine))
            drop_checkpoint(past, link);
        else
            link = &(*link)->next;
    event_log_drop_after(&past->events, past->applied);
    past->end = machine_time(machine);
    past->last_frame = machine->frame.number;
}

void history_note_event(pf_machine *machine, const pf_event *event) {
    history *past = &machine->history;
    pf_machine_drop_future(machine);
    if (!past->oldest)
        return;
    if (past->events.size < MAX_EVENT_BYTES && event_log_append(&past->events, event))
        past->applied = past->events.last;
    else
        history_clear(past);
}

uint64_t history_replay_events(pf_machine *machine) {
    history *past = &machine->history;
    logged_event *next = past->applied ? past->applied->next : past->events.first;
    for (; next && next->event.time <= machine_time(machine); next = next->next) {
        machine_perform(machine, &next->event, NULL);
        past->applied = next;
    }
    return next ? next->event.time : UINT64_MAX;
}

pf_history pf_machine_history(const pf_machine *machine) {
    const history *past = &machine->history;
    if (!past->oldest || past->is_private)
        return (pf_history){machine->frame.number + 1, machine->frame.number,
                            machine_time(machine)};
    /* Once thinned, it may start from a keyframe that is older than the frames it describes. */
    uint64_t before =
        past->oldest->frames > past->overwritten ? past->oldest->frames : past->overwritten;
    return (pf_history){before + 1, past->last_frame, past->end};
}

const pf_past_frame *pf_machine_past_frame(const pf_machine *machine, uint64_t number) {
    pf_history span = pf_machine_history(machine);
    if (number < span.first || number > span.last)
        return NULL;
    return &machine->history.frames[number % ring_size(&machine->history)];
}

/* One from before the frame that ends at `time`, so that the replay draws that frame. */
static const checkpoint *find_start(const history *past, uint64_t time, pf_error *error) {
    const checkpoint *start = past->oldest;
    if (!start || past->is_private) {
        error_set(error, history_offered(past) ? "the machine has not run since its history began"
                                               : "the machine keeps no history");
        return NULL;
    }
    if (time < start->frame_start || time > past->end) {
        error_set(error,
                  "the time %" PRIu64 " is outside the history, which runs from %" PRIu64
                  " to %" PRIu64,
                  time, start->frame_start, past->end);
        return NULL;
    }
    while (start->next && start->next->time < time)
        start = start->next;
    return start;
}

static void replay(pf_machine *machine, const pf_machine *source, uint64_t time, unsigned draw) {
    pf_observer observer = machine->probe.observer;
    machine->probe.observer = NULL;
    history_replay_events(machine);
    while (machine_time(machine) < time) {
        const pf_past_frame *after = pf_machine_past_frame(source, machine->frame.number + 2);
        bool is_hidden = after ? after->start + after->total <= time
                               : machine->frame.number + 2 <= source->history.overwritten;
        pf_machine_run_until(machine, time, is_hidden ? 0 : draw);
    }
    machine->probe.observer = observer;
}

bool pf_machine_seek(pf_machine *machine, uint64_t time, unsigned draw, pf_error *error) {
    const checkpoint *start = find_start(&machine->history, time, error);
    if (!start || !machine_load_keyframe(machine, &start->state, error))
        return false;
    machine->history.applied = start->included;
    replay(machine, machine, time, draw);
    return true;
}

static bool copy_events(event_log *log, const logged_event *first, pf_error *error) {
    for (const logged_event *entry = first; entry; entry = entry->next)
        if (!event_log_append(log, &entry->event))
            return error_out_of_memory(error);
    return true;
}

pf_machine *pf_machine_recall(pf_machine *machine, uint64_t time, unsigned draw, pf_error *error) {
    const history *past = &machine->history;
    const checkpoint *start = find_start(past, time, error);
    pf_machine *copy = start ? machine_clone(machine, 0, error) : NULL;
    if (!copy)
        return NULL;
    const logged_event *first = start->included ? start->included->next : past->events.first;
    if (!machine_load_keyframe(copy, &start->state, error) ||
        !copy_events(&copy->history.events, first, error)) {
        pf_machine_destroy(copy);
        return NULL;
    }
    replay(copy, machine, time, draw);
    return copy;
}

/* ---- Thinning ---- */

pf_footprint pf_machine_footprint(const pf_machine *machine) {
    const history *past = &machine->history;
    const board_setup *setup = &machine->setup;
    size_t ram_kb = (size_t)setup->memory.chip_kb + setup->memory.slow_kb + setup->memory.fast_kb;
    return (pf_footprint){
        .state = (ram_kb << 10) + setup->program.file.bytes.size + setup->symbol_file.size +
                 machine->symbols.names_size + machine->symbols.count * sizeof(symbol) +
                 machine->serial.kept + machine->source.texts.size +
                 machine->source.earlier_texts.size +
                 (machine->files.original ? file_store_footprint(&machine->files) : 0),
        .history = past->keyframe_bytes + past->events.size,
        .is_thinned = !past->is_private && machine->frame.number < past->thin_until,
    };
}

/* The keyframe that leaves the least gap for its age, since the recent past is visited most. */
static checkpoint **least_missed(history *past) {
    checkpoint **chosen = NULL;
    double least = 0;
    for (checkpoint *before = past->oldest; before->next && before->next->next;
         before = before->next) {
        uint64_t gap = before->next->next->frames - before->frames;
        double age = (double)(past->last_frame - before->frames);
        double loss = (double)gap / (age + past->wanted / 4.0);
        if (gap <= WIDEST_GAP && gap <= past->wanted && (!chosen || loss < least)) {
            chosen = &before->next;
            least = loss;
        }
    }
    return chosen;
}

bool pf_machine_thin_history(pf_machine *machine, size_t bytes) {
    history *past = &machine->history;
    bool is_over = pf_machine_footprint(machine).history > bytes;
    while (past->oldest && pf_machine_footprint(machine).history > bytes) {
        checkpoint **spare = least_missed(past);
        const checkpoint *second = past->oldest->next;
        if (spare) {
            drop_checkpoint(past, spare);
        } else if (second && second->time <= machine_time(machine)) {
            drop_oldest(past);
        } else if (second) {
            /* A machine that has gone back needs the keyframe and the events that lead there. */
            drop_checkpoint(past, &past->oldest->next);
        } else {
            history_clear(past);
            past->resumes_at = machine->frame.number + KEYFRAME_INTERVAL;
        }
    }
    if (is_over)
        past->thin_until = machine->frame.number + ring_size(past);
    return is_over;
}
