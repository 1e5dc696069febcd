#include "debug/profile/main_loop.h"

#include "debug/profile/estimate.h"

#include <sys/param.h>

enum { FEWEST_TURNS = 3, COUNTS = ESTIMATE_MAX_FRAMES + 3 };

void main_loop_note(loop_finder *self, const call_tree *tree, const replayed_step *step) {
    while (self->rhythms.count <= step->site)
        if (!ARRAY_ADD(self->rhythms, (site_rhythm){.shortest = UINT64_MAX}))
            return;
    site_rhythm *rhythm = &self->rhythms.items[step->site];
    if (rhythm->count++) {
        rhythm->shortest = MIN(rhythm->shortest, step->start - rhythm->last);
        rhythm->longest = MAX(rhythm->longest, step->start - rhythm->last);
    } else {
        rhythm->first = step->start;
    }
    rhythm->last = step->start;
    rhythm->ticks += step->end - step->start;
    if (tree->sites.items[step->site].flow != PF_FLOW_ON &&
        rhythm->shortest >= (self->end - self->start) / self->frames / 4)
        ARRAY_ADD(self->runs, (site_run){step->start, step->site});
}

/* An inner loop runs in bursts, and code that set things up has stopped running. */
static bool is_steady(const loop_finder *self, const site_rhythm *rhythm) {
    if (rhythm->count < FEWEST_TURNS || rhythm->count > self->frames + 1)
        return false;
    uint64_t mean = (rhythm->last - rhythm->first) / (rhythm->count - 1);
    uint64_t frame = (self->end - self->start) / self->frames;
    return 3 * rhythm->shortest >= mean && 4 * rhythm->shortest >= frame && 2 * mean >= frame &&
           self->end - rhythm->last <= MAX(2 * rhythm->longest, (self->end - self->start) / 4);
}

static const tree_node *node_of(const call_tree *tree, size_t site) {
    return &tree->nodes.items[tree->sites.items[site].node];
}

/* The span cuts a turn at each end, so the loop's instructions run this often or once more. */
static uint64_t vote(const loop_finder *self, const call_tree *tree, bool is_in_interrupt) {
    uint64_t votes[COUNTS] = {0}, best = 0;
    for (size_t site = 0; site < self->rhythms.count; site++) {
        const site_rhythm *rhythm = &self->rhythms.items[site];
        if (is_steady(self, rhythm) && node_of(tree, site)->is_in_interrupt == is_in_interrupt)
            votes[rhythm->count] += rhythm->count;
    }
    for (uint64_t count = 1; count + 1 < COUNTS; count++)
        if (votes[count] + votes[count + 1] > votes[best] + votes[best + 1])
            best = count;
    return best;
}

/* The outermost of the winners, and of those the steadiest. 0 if there is none. */
static size_t choose_site(const loop_finder *self, const call_tree *tree, bool is_in_interrupt) {
    uint64_t count = vote(self, tree, is_in_interrupt);
    const site_rhythm *rhythms = self->rhythms.items;
    size_t best = 0;
    for (size_t site = 1; count && site < self->rhythms.count; site++) {
        const tree_node *node = node_of(tree, site);
        if (rhythms[site].count - count > 1 || !is_steady(self, &rhythms[site]) ||
            node->is_in_interrupt != is_in_interrupt || tree->sites.items[site].flow == PF_FLOW_ON)
            continue;
        uint32_t depth = node_of(tree, best)->depth;
        if (!best || node->depth < depth ||
            (node->depth == depth && rhythms[site].shortest > rhythms[best].shortest))
            best = site;
    }
    return best;
}

uint32_t main_loop_find(const loop_finder *self, const call_tree *tree, time_list *turns) {
    /* Some programs do all their work in an interrupt. */
    size_t site = choose_site(self, tree, false);
    site = site ? site : choose_site(self, tree, true);
    ARRAY_EACH (run, self->runs)
        if (site && run->site == site)
            ARRAY_ADD(*turns, run->time);
    turns->is_incomplete |= self->rhythms.is_incomplete || self->runs.is_incomplete;
    return tree->sites.items[site].address;
}

bool main_loop_repeats(const loop_finder *self, const time_list *turns) {
    size_t margin = (turns->count + 2) / 3;
    uint64_t early = turns->items[margin], late = turns->items[turns->count - 1 - margin],
             ticks = 0;
    ARRAY_EACH (rhythm, self->rhythms)
        ticks += rhythm->first < early && rhythm->last > late ? rhythm->ticks : 0;
    return 2 * ticks > self->end - self->start;
}

void main_loop_free(loop_finder *self) {
    free(self->rhythms.items);
    free(self->runs.items);
}
