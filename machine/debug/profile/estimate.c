#include "debug/profile/estimate.h"

#include "debug/profile/main_loop.h"

#include <sys/param.h>

/* The busy ticks from the span's start up to a time. */
typedef struct {
    uint64_t time, busy;
} progress;

typedef struct {
    const call_tree *tree;
    uint64_t line_ticks, frame_ticks;
    uint64_t busy, rested;
    bool is_resting_since_start;
    ARRAY_OF(progress) curve; /* a point about every line */
    ARRAY_OF(replayed_moment) markers;
    time_list flips, wakings;
    loop_finder loop;
} witness;

/* The program wakes when it goes on after a rest of a line or more. Interrupts do not count. */
static void note_waking(witness *self, const replayed_step *step) {
    if (step->is_idle) {
        self->rested += step->end - step->start;
        return;
    }
    const uint64_t *last = ARRAY_LAST(self->wakings);
    if ((self->rested >= self->line_ticks || (self->rested && self->is_resting_since_start)) &&
        (!last || step->start - *last > self->frame_ticks / 2))
        ARRAY_ADD(self->wakings, step->start);
    self->rested = 0;
    self->is_resting_since_start = false;
}

static void take_step(void *context, const replayed_step *step) {
    witness *self = context;
    const progress *last = ARRAY_LAST(self->curve);
    if (!last || step->start - last->time >= self->line_ticks)
        ARRAY_ADD(self->curve, (progress){step->start, self->busy});
    self->busy += step->is_idle ? step->blit_ticks : step->end - step->start;
    if (!self->tree->nodes.items[self->tree->sites.items[step->site].node].is_in_interrupt)
        note_waking(self, step);
    main_loop_note(&self->loop, self->tree, step);
}

static void take_moment(void *context, replayed_moment moment) {
    witness *self = context;
    if (moment.kind == MOMENT_FLIP)
        ARRAY_ADD(self->flips, moment.time);
    else
        ARRAY_ADD(self->markers, moment);
}

static uint64_t busy_until(const witness *self, uint64_t time) {
    size_t low = 0, high = self->curve.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(self->curve.items[middle].time <= time ? &low : &high) = middle;
    }
    return high ? self->curve.items[low].busy : 0;
}

static timed_picture picture_between(const witness *self, uint64_t start, uint64_t end) {
    return (timed_picture){start, end, busy_until(self, end) - busy_until(self, start), false};
}

/* One runs from its first begin, or without one from the end before. */
static void list_marked(estimate *self, const witness *seen) {
    const replayed_moment *start = NULL;
    ARRAY_EACH (marker, seen->markers) {
        if (marker->kind == MOMENT_BEGIN) {
            start = start && start->kind == MOMENT_BEGIN ? start : marker;
            continue;
        }
        if (start) {
            timed_picture picture = picture_between(seen, start->time, marker->time);
            picture.is_late = marker->kind == MOMENT_LATE_END;
            ARRAY_ADD(self->marked, picture);
        }
        start = marker;
    }
}

/* The length that half of the gaps between the times do not pass. There are few, so it counts. */
static uint64_t median_gap(const time_list *times) {
    uint64_t median = UINT64_MAX;
    for (size_t i = 1; i < times->count; i++) {
        uint64_t gap = times->items[i] - times->items[i - 1];
        size_t within = 0;
        for (size_t other = 1; other < times->count; other++)
            within += times->items[other] - times->items[other - 1] <= gap;
        if (2 * within >= times->count - 1)
            median = MIN(median, gap);
    }
    return median;
}

/* Nothing says how long a picture may take, so a late one is clearly longer than the usual. */
static void list_guessed(estimate *self, const witness *seen, const time_list *ends) {
    uint64_t usual = median_gap(ends);
    for (size_t i = 1; i < ends->count; i++) {
        timed_picture picture = picture_between(seen, ends->items[i - 1], ends->items[i]);
        picture.is_late =
            picture.end - picture.start > usual + MAX(seen->frame_ticks / 2, usual / 8);
        ARRAY_ADD(self->guessed, picture);
    }
}

static bool agree(const time_list *a, const time_list *b) {
    size_t fewer = MIN(a->count, b->count), more = MAX(a->count, b->count);
    return fewer >= 2 && more - fewer <= 1 + more / 16;
}

static uint64_t mean_gap(const time_list *times, size_t first, size_t last) {
    return (times->items[last] - times->items[first]) / (last - first);
}

/* One rate is only true of a program that kept to it. There must be 3 pictures. */
static const char *doubt_of_pace(const witness *seen, const time_list *ends) {
    size_t last = ends->count - 1, half = last / 2;
    uint64_t early = mean_gap(ends, 0, half), late = mean_gap(ends, half, last);
    /* A program that keeps to the beam can be a frame out in either half. */
    if (MAX(early, late) - MIN(early, late) > MAX(early, late) / 10 + seen->frame_ticks / half)
        return "its pace changed during these frames";
    uint64_t margin = MAX(ends->items[0] - seen->loop.start, seen->loop.end - ends->items[last]);
    return margin > 2 * mean_gap(ends, 0, last) + seen->frame_ticks
               ? "it drew pictures in only part of these frames"
               : NULL;
}

static const char *doubt_of_basis(const estimate *self, const witness *seen,
                                  const time_list *counted, const time_list *turns) {
    enum { FEWEST_PICTURES = 3, FEWEST_FRAMES_FOR_A_LOOP = 48 };
    if (counted->count < FEWEST_PICTURES)
        return "too few pictures were seen";
    if (self->basis == ESTIMATE_BY_LOOP && !main_loop_repeats(&seen->loop, turns))
        return "its loop does other work in each turn, as if it were loading";
    if (self->basis == ESTIMATE_BY_LOOP)
        return seen->wakings.count > turns->count + 1
                   ? "it waits for the beam more often than its main loop turns"
               : self->frames < FEWEST_FRAMES_FOR_A_LOOP ? "too few frames were seen"
                                                         : NULL;
    if (agree(counted, turns))
        return NULL;
    return self->basis == ESTIMATE_BY_FLIPS
               ? "the display moves at another rate than the main loop turns"
               : "no main loop was found";
}

static void conclude(estimate *self, const witness *seen, const time_list *turns, double seconds,
                     double ticks_per_second) {
    const time_list *wakings = &seen->wakings, *flips = &seen->flips;
    bool is_by_waits = wakings->count && (!turns->count || agree(wakings, turns));
    self->basis = flips->count   ? ESTIMATE_BY_FLIPS
                  : is_by_waits  ? ESTIMATE_BY_WAITS
                  : turns->count ? ESTIMATE_BY_LOOP
                                 : ESTIMATE_NO_BASIS;
    const time_list *work = is_by_waits ? wakings : turns, *counted = flips->count ? flips : work;
    /* From the first to the last, since the span seldom holds a whole number of pictures. */
    self->pictures_per_second =
        counted->count < 2 ? (double)counted->count / seconds
                           : (double)(counted->count - 1) * ticks_per_second /
                                 (double)(counted->items[counted->count - 1] - counted->items[0]);
    self->doubt = doubt_of_basis(self, seen, counted, turns);
    self->doubt = self->doubt ? self->doubt : doubt_of_pace(seen, counted);
    /* A flip comes after the work that it shows, so the work's own times are better. */
    list_guessed(self, seen, agree(work, counted) ? work : counted);
}

bool estimate_make(estimate *self, call_tree *tree, uint64_t last, uint64_t count,
                   const debug_cancel *cancel, debug_failure *failure) {
    pf_status status = pf_machine_status(tree->machine);
    witness seen = {.tree = tree, .is_resting_since_start = true};
    replay_plan plan = {
        .cancel = cancel, .context = &seen, .take_step = take_step, .take_moment = take_moment};
    if (!replay_span(&plan, tree->machine, last, count, failure))
        return false;
    uint64_t total = plan.end - plan.start;
    *self = (estimate){.frames = last - replay_frame_at(tree->machine, plan.start) + 1};
    seen.line_ticks = (uint64_t)status.beam.row_ticks[0];
    seen.frame_ticks = total / self->frames;
    seen.loop = (loop_finder){.start = plan.start, .end = plan.end, .frames = self->frames};

    time_list turns = {0};
    bool is_made = replay_run(tree, &plan, failure);
    if (is_made) {
        double ticks_per_second = status.model->ticks_per_second;
        self->busy = (double)seen.busy / (double)total;
        self->picture_at = main_loop_find(&seen.loop, tree, &turns);
        conclude(self, &seen, &turns, (double)total / ticks_per_second, ticks_per_second);
        list_marked(self, &seen);
        if (seen.curve.is_incomplete || seen.markers.is_incomplete || seen.flips.is_incomplete ||
            seen.wakings.is_incomplete || turns.is_incomplete || self->marked.is_incomplete ||
            self->guessed.is_incomplete)
            is_made = debug_fail_for_memory(failure);
    }
    free(seen.curve.items);
    free(seen.markers.items);
    free(seen.flips.items);
    free(seen.wakings.items);
    free(turns.items);
    main_loop_free(&seen.loop);
    if (!is_made)
        estimate_free(self);
    return is_made;
}

void estimate_free(estimate *self) {
    free(self->guessed.items);
    free(self->marked.items);
}
