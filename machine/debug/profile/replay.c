#include "debug/profile/replay.h"

#include "base/sizes.h"
#include "debug/hooks.h"
#include "debug/past.h"
#include "debug/profile/calls.h"
#include "debug/profile/polling.h"

#include <string.h>
#include <sys/param.h>

/* A poll is known only by the steps around it, so this many are kept on either side. */
enum { CONTEXT_STEPS = 1024, MOST_STEPS = 1 << 16, UNWINDINGS_PER_FRAME = 8 };

enum { LONG_PICTURE_FRAMES = 16 };

typedef struct {
    uint32_t lowest, highest; /* of its pointer, outside interrupts */
} stack_range;

typedef struct {
    uint64_t start, end;
    uint32_t site;
} timed_blit;

typedef struct {
    step_log log; /* first, so that it leads here */
    const replay_plan *plan;
    call_tree *tree;
    pf_machine *copy;
    call_follower follower;
    ARRAY_OF(logged_step) steps;
    size_t handed;      /* how many of them have been handed on */
    size_t flush_at;    /* so many are worth looking through */
    logged_step spare;  /* the log's, until there are any */
    stack_range *stack; /* NULL unless it is wanted */

    ARRAY_OF(timed_blit) blits; /* those that start after the steps that were handed on */
    timed_blit blit;            /* the one before those */
    uint32_t coprocessor_pc, next_blit_site;

    uint32_t shown; /* what the display last showed, or 0 */
    probe_filter filter;
} replayer;

/* ---- Logging ---- */

static void add_step(replayer *self, logged_step step) {
    ARRAY_ADD(self->steps, step);
    self->log.step = self->steps.count ? ARRAY_LAST(self->steps) : &self->spare;
}

static void note_stack(const replayer *self, uint32_t site, uint32_t stack_pointer) {
    if (self->tree->nodes.items[self->tree->sites.items[site].node].is_in_interrupt)
        return;
    self->stack->lowest = MIN(self->stack->lowest, stack_pointer);
    self->stack->highest = MAX(self->stack->highest, stack_pointer);
}

__attribute__((noinline)) static void open_any_step(step_log *log, pf_trace_kind kind,
                                                    uint64_t time, uint32_t address,
                                                    uint32_t stack_pointer, uint16_t opcode) {
    replayer *self = (replayer *)log;
    logged_step *last = log->step;
    if (kind == PF_TRACE_SLEEP && last->kind == PF_TRACE_SLEEP)
        return;
    logged_step step = step_start(kind, self->steps.count ? MAX(time, last->start) : 0, address);
    step.site = calls_follow(&self->follower, self->copy,
                             (followed_step){kind, address, stack_pointer, opcode});
    if (self->stack)
        note_stack(self, step.site, stack_pointer);
    /* An interrupt's own time is its handler's. */
    if (last->kind == PF_TRACE_EXCEPTION)
        last->site = step.site;
    add_step(self, step);
}

/* The usual case, in which it calls nothing. */
static void open_step(step_log *log, pf_trace_kind kind, uint64_t time, uint32_t address,
                      uint32_t stack_pointer, uint16_t opcode) {
    replayer *self = (replayer *)log;
    followed_step step = {kind, address, stack_pointer, opcode};
    uint32_t site =
        self->steps.count < self->steps.capacity ? calls_follow_known(&self->follower, step) : 0;
    if (!site) {
        open_any_step(log, kind, time, address, stack_pointer, opcode);
        return;
    }
    self->steps.count++;
    /* Field by field, since reading a whole one back from the stack would stall the host. */
    logged_step *next = memset(++log->step, 0, sizeof *next);
    next->start = time;
    next->address = address;
    next->signature = step_start(kind, time, address).signature;
    next->kind = (uint8_t)kind;
    next->site = site;
}

static void open_traced_step(replayer *self, const pf_trace *event) {
    pf_machine *copy = self->copy;
    uint8_t bytes[2] = {0};
    /* Whether an instruction jumps shows in its first word on a 68000, or else its first byte. */
    size_t size = copy->model->info.big_endian ? 2 : 1;
    if (event->kind == PF_TRACE_INSTRUCTION)
        pf_machine_read(copy, event->address, bytes + sizeof bytes - size, size, NULL);
    self->log.open(&self->log, event->kind, event->time, event->address,
                   hooks_of(copy)->stack_pointer(copy->board),
                   (uint16_t)(bytes[0] << 8 | bytes[1]));
}

static uint32_t site_of_blit(replayer *self, pf_code code) {
    call_tree *tree = self->tree;
    const logged_step *step = ARRAY_LAST(self->steps);
    uint32_t parent = TREE_ROOT, address = 0;
    if (code != PF_CODE_CPU) {
        address = self->coprocessor_pc;
        parent =
            tree_child(tree, TREE_ROOT,
                       (tree_node){.kind = NODE_COPROCESSOR, .name = inspector_code_name(code)});
    } else if (step) {
        address = tree->sites.items[step->site].address;
        parent = tree->sites.items[step->site].node;
    }
    tree_node node = {NODE_BLIT, "(blit)", address,
                      .called_at = source_line_at(tree->map, address)};
    return tree_site_at(tree, tree_child(tree, parent, node), address);
}

static void report(const replayer *self, moment_kind kind, uint64_t time) {
    const replay_plan *plan = self->plan;
    if (plan->take_moment && time >= plan->start && time < plan->end)
        plan->take_moment(plan->context, (replayed_moment){kind, time});
}

static void note_role(replayer *self, const pf_trace *event) {
    event_role role = hooks_role_of(self->copy, event);
    if (role.opens_instruction)
        self->coprocessor_pc = event->address;
    if (role.starts_blit)
        self->next_blit_site = site_of_blit(self, role.code);
}

static void end_blit(replayer *self, uint64_t time) {
    (self->blits.count ? ARRAY_LAST(self->blits) : &self->blit)->end = time;
}

static bool observe(void *context, pf_machine *copy, const pf_trace *event) {
    replayer *self = context;
    switch (event->kind) {
    case PF_TRACE_INSTRUCTION:
    case PF_TRACE_EXCEPTION:
    case PF_TRACE_SLEEP: open_traced_step(self, event); break;
    case PF_TRACE_WAIT: self->log.step->waited += event->ticks; break;
    case PF_TRACE_REGISTER: note_role(self, event); /* fall through */
    case PF_TRACE_CYCLE:
        if (!self->log.has_own_cycles)
            polling_note(self->log.step, copy, event);
        break;
    case PF_TRACE_DMA: note_role(self, event); break;
    case PF_TRACE_BLIT_START:
        ARRAY_ADD(self->blits, (timed_blit){event->time, UINT64_MAX, self->next_blit_site});
        break;
    case PF_TRACE_BLIT_END: end_blit(self, event->time + 1); break;
    case PF_TRACE_PICTURE_BEGIN: report(self, MOMENT_BEGIN, event->time); break;
    case PF_TRACE_PICTURE_END:
        report(self, event->value ? MOMENT_LATE_END : MOMENT_END, event->time);
        break;
    default: break;
    }
    return false;
}

static bool is_polling(step_log *log, unsigned longest) {
    replayer *self = (replayer *)log;
    return polling_is_under_way(self->steps.items, self->steps.count, longest, self->copy,
                                self->tree);
}

static void start_logging(replayer *self) {
    pf_machine *copy = self->copy;
    /* The short way takes no notice of the stack. */
    self->log = (step_log){.step = &self->spare,
                           .open = self->stack ? open_any_step : open_step,
                           .is_polling = is_polling,
                           .waits_for = hooks_of(copy)->waits_for};
    self->spare.kind = PF_TRACE_CYCLE;
    probe_filter_mark(&self->filter, 0, ADDRESS_SPACE, FILTER_EXECUTE | FILTER_READ);
    probe_filter_mark_banks(&self->filter, 0, ADDRESS_SPACE, FILTER_WRITE);
    pf_machine_observe(copy, observe, self);
    copy->probe.filter = &self->filter;
    copy->probe.steps = &self->log;
}

/* ---- Handing on ---- */

static void charge(void *context, const replayed_step *step) {
    tree_site *sites = ((call_tree *)context)->sites.items;
    uint64_t own = step->end - step->start - step->blit_ticks;
    sites[step->site].ticks += own;
    sites[step->site].idle += step->is_idle ? own : 0;
    if (step->blit_ticks)
        sites[step->blit_site].ticks += step->blit_ticks;
}

static bool is_idle(const logged_step *step) {
    return step->polls ? step->polls != POLL_BLITTER : step->kind == PF_TRACE_SLEEP;
}

static bool only_waits(const logged_step *step) {
    return step->polls || step->kind == PF_TRACE_SLEEP;
}

/* A core may have left out turns of a polling loop, whose time then cannot be split any finer. */
static uint32_t site_of(const logged_step *step) {
    return step->polls ? step->poll_site : step->site;
}

/* For all or part of a step. `latest` is the last blit that started before the end of that. */
static inline void hand_on(const replay_plan *plan, const logged_step *step, uint64_t start,
                           uint64_t end, const timed_blit *latest) {
    replayed_step done = {.start = MAX(start, plan->start),
                          .end = MIN(end, plan->end),
                          .site = site_of(step),
                          .blit_site = latest->site};
    if (done.end <= done.start)
        return;
    done.is_idle = is_idle(step);
    uint64_t from = MAX(done.start, latest->start), to = MIN(done.end, latest->end);
    if (from < to)
        done.blit_ticks = (uint32_t)(only_waits(step) ? to - from : MIN(to - from, step->waited));
    plan->take_step(plan->context, &done);
}

/* The same for a tree, in a stretch that lies within the span and has no blit. Returns its end. */
static const logged_step *charge_until(call_tree *tree, const logged_step *step,
                                       const logged_step *end, uint64_t time) {
    tree_site *sites = tree->sites.items;
    for (; step < end && step[1].start <= time; step++) {
        uint64_t ticks = step[1].start - step->start;
        tree_site *site = &sites[site_of(step)];
        site->ticks += ticks;
        if (is_idle(step))
            site->idle += ticks;
    }
    return step;
}

/* There must be a step after those. */
static void hand_on_until(replayer *self, size_t end) {
    const replay_plan plan = *self->plan;
    const timed_blit *blits = self->blits.items;
    size_t started = 0;
    timed_blit latest = self->blit;
    const logged_step *step = self->steps.items + self->handed, *last = self->steps.items + end;
    for (; step < last; step++) {
        if (plan.take_step == charge && step->start >= MAX(plan.start, latest.end)) {
            uint64_t next_blit = started < self->blits.count ? blits[started].start : plan.end;
            step = charge_until(self->tree, step, last, MIN(next_blit, plan.end));
            if (step == last)
                break;
        }
        uint64_t start = step->start;
        while (started < self->blits.count && blits[started].start < step[1].start) {
            /* A wait can outlast many blits, and each is handed on with its own part of it. */
            if (only_waits(step)) {
                hand_on(&plan, step, start, blits[started].start, &latest);
                start = MAX(start, blits[started].start);
            }
            latest = blits[started++];
        }
        hand_on(&plan, step, start, step[1].start, &latest);
    }
    self->handed = MAX(self->handed, end);
    self->blit = latest;
    self->blits.count -= started;
    if (started)
        memmove(self->blits.items, blits + started, self->blits.count * sizeof latest);
}

/* The first step not yet handed on whose loop may still turn out to count, or else the end. */
static size_t first_in_doubt(const replayer *self) {
    size_t index = self->handed;
    while (index < self->steps.count && !self->steps.items[index].may_count)
        index++;
    return index;
}

static void flush(replayer *self) {
    size_t count = self->steps.count, end = count - MIN(count, CONTEXT_STEPS);
    if (!count)
        return;
    polling_mark(self->steps.items, count, self->copy, self->tree);
    hand_on_until(self, count < MOST_STEPS ? MIN(end, first_in_doubt(self)) : end);
    size_t dropped = self->handed - MIN(self->handed, CONTEXT_STEPS), kept = count - dropped;
    memmove(self->steps.items, self->steps.items + dropped, kept * sizeof(logged_step));
    self->steps.count = kept;
    self->handed -= dropped;
    /* Those that are kept are looked through again, which must stay a small part of the work. */
    self->flush_at = MIN(4 * kept, kept + MOST_STEPS / 2);
    self->log.step = ARRAY_LAST(self->steps);
}

static void flush_all(replayer *self) {
    polling_mark(self->steps.items, self->steps.count, self->copy, self->tree);
    add_step(self, (logged_step){.start = MAX(self->plan->end, self->log.step->start)});
    if (self->steps.count)
        hand_on_until(self, self->steps.count - 1);
}

/* ---- Running ---- */

bool replay_span(replay_plan *plan, const pf_machine *machine, uint64_t last, uint64_t count,
                 debug_failure *failure) {
    if (!past_check_frame(machine, last, failure))
        return false;
    const pf_past_frame *frame = pf_machine_past_frame(machine, last);
    plan->start = pf_machine_past_frame(machine, past_first_of(machine, last, count))->start;
    plan->end = frame->start + frame->total;
    return true;
}

uint64_t replay_frame_at(const pf_machine *machine, uint64_t time) {
    pf_history span = pf_machine_history(machine);
    uint64_t frame = span.last;
    while (frame > span.first && pf_machine_past_frame(machine, frame)->start > time)
        frame--;
    return frame;
}

/* It goes on for a frame after the span, if that may tell what a loop within it was for. */
static bool must_go_on(const replayer *self) {
    uint64_t time = pf_machine_status(self->copy).frame_start, end = self->plan->end;
    if (time < end)
        return true;
    size_t doubted = first_in_doubt(self);
    return time - end < pf_machine_frame(self->copy)->total && doubted < self->steps.count &&
           self->steps.items[doubted].start < end;
}

/* It looks in the middle of the frame, clear of any panel at the top or the bottom. */
static void look_for_flip(replayer *self) {
    pf_machine *copy = self->copy;
    uint64_t time = pf_machine_status(copy).frame_start + pf_machine_frame(copy)->total / 2;
    pf_machine_run_until(copy, time, 0);
    uint32_t shown = hooks_of(copy)->shown_address(copy->board);
    if (shown && self->shown && shown != self->shown)
        report(self, MOMENT_FLIP, time);
    self->shown = shown ? shown : self->shown;
}

static bool run_copy(replayer *self, debug_failure *failure) {
    const replay_plan *plan = self->plan;
    start_logging(self);
    while (must_go_on(self)) {
        if (!debug_may_go_on(plan->cancel, failure) || !tree_check(self->tree, failure))
            return false;
        self->follower.unwindings = UNWINDINGS_PER_FRAME;
        uint64_t number = pf_machine_frame(self->copy)->number;
        if (plan->take_moment && hooks_of(self->copy)->shown_address)
            look_for_flip(self);
        if (pf_machine_frame(self->copy)->number == number)
            pf_machine_run_frame(self->copy, 0);
        if (self->steps.count >= self->flush_at ||
            pf_machine_status(self->copy).frame_start >= plan->end)
            flush(self);
    }
    flush_all(self);
    if (self->steps.is_incomplete || self->blits.is_incomplete)
        return debug_fail_for_memory(failure);
    return tree_check(self->tree, failure);
}

static void destroy(replayer *self) {
    if (!self)
        return;
    pf_machine_destroy(self->copy);
    free(self->steps.items);
    free(self->blits.items);
    free(self);
}

/* With its copy at the time `from`. */
static replayer *create(call_tree *tree, const replay_plan *plan, uint64_t from,
                        debug_failure *failure) {
    replayer *self = calloc(1, sizeof *self);
    if (!self) {
        debug_fail_for_memory(failure);
        return NULL;
    }
    self->plan = plan;
    self->tree = self->follower.tree = tree;
    self->copy = past_recall(tree->machine, from, 0, failure);
    if (self->copy)
        return self;
    destroy(self);
    return NULL;
}

static bool replay_from(call_tree *tree, const replay_plan *plan, uint64_t from, stack_range *stack,
                        debug_failure *failure) {
    replayer *self = create(tree, plan, from, failure);
    if (self)
        self->stack = stack;
    bool is_done = self && run_copy(self, failure);
    destroy(self);
    return is_done;
}

static void note_rest(void *context, const replayed_step *step) {
    *(bool *)context |= step->is_idle;
}

static uint64_t start_before(const pf_machine *machine, uint64_t frame, uint64_t frames) {
    return pf_machine_past_frame(machine, past_first_of(machine, frame, frames + 1))->start;
}

/*
 * The calls that are under way when a copy starts can only be guessed from the stack, which may be
 * pointing into the screen. So it starts early enough to see them being made. One frame is enough
 * for a program that has come to rest in it, and has kept to its stack. For a long span, trying
 * that costs more than it can save.
 */
bool replay_run(call_tree *tree, const replay_plan *plan, debug_failure *failure) {
    enum { LONG_SPAN_FRAMES = 48, USUAL_STACK_RANGE = 1024 };
    const pf_machine *machine = tree->machine;
    uint64_t frame = replay_frame_at(machine, plan->start);
    bool is_short = replay_frame_at(machine, plan->end) - frame < LONG_SPAN_FRAMES;
    bool has_rested = false;
    stack_range stack = {UINT32_MAX, 0};
    replay_plan trial = {.start = start_before(machine, frame, 1),
                         .end = start_before(machine, frame, 0),
                         .cancel = plan->cancel,
                         .context = &has_rested,
                         .take_step = note_rest};
    if (is_short && !replay_from(tree, &trial, trial.start, &stack, failure))
        return false;
    uint64_t lead =
        has_rested && stack.highest - stack.lowest < USUAL_STACK_RANGE ? 1 : LONG_PICTURE_FRAMES;
    return replay_from(tree, plan, start_before(machine, frame, lead), NULL, failure);
}

bool replay_into_tree(call_tree *tree, replay_plan plan, debug_failure *failure) {
    plan.context = tree;
    plan.take_step = charge;
    return replay_run(tree, &plan, failure);
}

/* Its plan's span is empty, so no step is handed on. */
bool replay_open_calls(call_tree *tree, task_stack *calls, debug_failure *failure) {
    pf_status now = pf_machine_status(tree->machine);
    uint64_t last = pf_machine_history(tree->machine).last;
    last = MIN(last, pf_machine_frame(tree->machine)->number);
    if (!past_check_frame(tree->machine, last, failure))
        return false;
    const replay_plan plan = {0};
    replayer *self =
        create(tree, &plan, start_before(tree->machine, last, LONG_PICTURE_FRAMES), failure);
    if (!self)
        return false;
    start_logging(self);
    while (machine_time(self->copy) < now.time) {
        self->follower.unwindings = UNWINDINGS_PER_FRAME;
        pf_machine_run_until(self->copy, now.time, 0);
        flush(self);
    }
    /* Where a call or a return leads shows only with the next step. */
    if (self->log.step->address != now.pc)
        open_traced_step(self, &(pf_trace){.kind = PF_TRACE_INSTRUCTION, .address = now.pc});
    *calls = self->follower.now;
    destroy(self);
    return tree_check(tree, failure);
}
