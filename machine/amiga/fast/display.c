#include "amiga/fast/display.h"

#include "amiga/fast/span.h"

#include <string.h>

/* The pipeline must empty within a span. */
enum { SHORTEST_SPAN = 2 };

/* A line of one plane is shorter than a page, so its ends are in all the pages that it touches. */
static void watch_pointers(fast_amiga *fast) {
    const line_plan *plan = fast->plan;
    const memory *map = &fast->board.memory;
    uint32_t bytes = plan->count ? 2U * (uint32_t)(plan->count / plan->planes) : 0;
    fast->stamp++;
    for (int i = 0; i < plan->planes; i++) {
        uint32_t pointer = fast->board.state.bitplanes.pointers[plan->fetches[i].plane];
        fast->page_stamps[memory_chip_offset(map, pointer) >> FAST_PAGE_BITS] = fast->stamp;
        fast->page_stamps[memory_chip_offset(map, pointer + bytes) >> FAST_PAGE_BITS] = fast->stamp;
    }
}

void display_plan(fast_amiga *fast) {
    agnus *beam = &fast->board.state.agnus;
    const bitplanes *dma = &fast->board.state.bitplanes;
    plan_key key = {dma->setup, dma->sequencer, (uint8_t)beam->h, (uint8_t)beam->line_slots};
    fast->plan = plan_find(&fast->plans, &key);
    fast->taken[SHORTCUT_PLAN_REUSED] += fast->plan != NULL;
    fast->plan = fast->plan ? fast->plan : plan_make(&fast->plans, &key);

    fast->display_slot = beam->h;
    memcpy(beam->owners + beam->h, fast->plan->owners + beam->h, (size_t)(AGNUS_ROW - beam->h));
    agnus_reserve_refresh(beam);
    watch_pointers(fast);
}

void display_revise_plan(fast_amiga *fast) {
    const sequencer_setup *setup = &fast->board.state.bitplanes.setup;
    if (memcmp(setup, &fast->plan->key.setup, sizeof *setup) == 0)
        watch_pointers(fast);
    else
        display_plan(fast);
}

void display_drop_plan(fast_amiga *fast) {
    agnus *beam = &fast->board.state.agnus;
    memset(beam->owners + beam->h, OWNER_IDLE, (size_t)(AGNUS_ROW - beam->h));
    agnus_reserve_refresh(beam);
}

/* What the sequencer leaves behind it in the slots before `slot`. */
static void skip_sequencer(fast_amiga *fast, int slot) {
    const line_plan *plan = fast->plan;
    bitplanes *dma = &fast->board.state.bitplanes;
    bool fetched = plan->owners[slot - 1] == OWNER_BITPLANE;
    dma->sequencer = plan->after[slot - 1];
    dma->latest_plane = fetched ? plan->fetches[plan->fetches_before[slot - 1]].plane + 1 : 0;
    fast->display_slot = slot;
}

/* The counter wraps in a line's first two slots, but there is seldom more there than border. */
static bool line_ends_in_border(const fast_amiga *fast) {
    const denise *chip = &fast->board.state.denise;
    int last_count = 2 * DENISE_LINE_SLOT;
    int first_count = 2 * PAL_LINE_SLOTS;
    unsigned busy = fast->plan->fetches_before[DENISE_LINE_SLOT] | chip->load_due[0] |
                    chip->load_due[1] | chip->window_open | chip->pipeline[0].shown |
                    chip->pipeline[1].shown | chip->pipeline[2].shown;
    for (unsigned plane = 0; plane < OCS_PLANES; plane++)
        busy |= chip->shifters[plane];
    for (unsigned i = 0; i < AMIGA_SPRITES; i++) {
        const denise_sprite *one = &chip->sprites[i];
        busy |= one->shifters[0] | one->shifters[1];
        busy |= one->armed && (one->position < last_count || one->position >= first_count);
    }
    return !busy && (chip->window_start == 0 || chip->window_start > last_count);
}

static void draw_line_end(fast_amiga *fast) {
    amiga *board = &fast->board;
    denise *chip = &board->state.denise;
    int y = board->state.agnus.v - 1;
    fast->taken[SHORTCUT_LINE_END_BORDER]++;
    span_draw_border(board, picture_prepare_line(board, y), y,
                     2 * agnus_other_line_slots(&board->state.agnus) - 2, PICTURE_RIGHT);
    chip->held_colour = chip->colours[0];
    memset(chip->pipeline, 0, sizeof chip->pipeline);
    skip_sequencer(fast, DENISE_LINE_SLOT);
}

/* What a span cannot do lasts only a few slots after a change of mode, or is of no use. */
static bool can_span(const fast_amiga *fast, int to) {
    const denise *chip = &fast->board.state.denise;
    unsigned odd = (chip->bplcon0 ^ fast->plan->key.setup.bplcon0) & BPLCON0_HIRES;
    odd |= colouring_is_ham(chip) && chip->bplcon0 & BPLCON0_DBLPF;
    for (unsigned plane = denise_planes(chip); plane < OCS_PLANES; plane++)
        odd |= chip->shifters[plane];
    return !odd && fast->plan->regular && fast->display_slot >= DENISE_LINE_SLOT &&
           to - fast->display_slot >= SHORTEST_SPAN;
}

static void run_span(fast_amiga *fast, int to) {
    amiga *board = &fast->board;
    span run;
    run.from = fast->display_slot;
    run.to = to;
    run.halves = denise_is_hires(&board->state.denise) ? 2 : 1;
    run.views = picture_prepare_line(board, board->state.agnus.v);
    span_fetch(fast, &run);
    span_shift(fast, &run);
    span_colour(fast, &run);
    skip_sequencer(fast, to);
    fast->taken[run.halves == 1 ? SHORTCUT_SPAN_LORES : SHORTCUT_SPAN_HIRES] += run.arrivals > 0;
}

void display_catch_up(fast_amiga *fast, int slot) {
    if (fast->display_slot == 0 && slot >= DENISE_LINE_SLOT && line_ends_in_border(fast))
        draw_line_end(fast);
    while (fast->display_slot < slot) {
        /* The counter wraps in a long line's last slot. */
        int to = amiga_min(slot, PAL_LINE_SLOTS);
        if (can_span(fast, to)) {
            run_span(fast, to);
        } else {
            denise_slot(&fast->board, fast->display_slot);
            bitplanes_slot(&fast->board, fast->display_slot++);
        }
    }
}
