/* A span's bitplane fetches: under a regular plan, one copy for each plane. */
#include "amiga/fast/span.h"

#include <string.h>

static void copy_words(const amiga *board, uint8_t *bytes, uint32_t address, int words) {
    uint32_t offset = memory_chip_offset(&board->memory, address);
    size_t size = 2 * (size_t)words;
    size_t before_wrap = board->memory.chip_size - offset;
    if (size > before_wrap) {
        memcpy(bytes + before_wrap, board->memory.chip, size - before_wrap);
        size = before_wrap;
    }
    memcpy(bytes, board->memory.chip + offset, size);
}

/* A plane that is fetched after plane 1 reaches the buffers an arrival late. */
static void fetch_plane(amiga *board, span *run, planned_fetch last, int words, bool late) {
    bitplanes *dma = &board->state.bitplanes;
    uint16_t *latch = &board->state.denise.latches[last.plane];
    uint8_t *row = run->rows[last.plane];
    if (late) {
        memory_store_word(row, *latch);
        row += 2;
    }
    copy_words(board, row, dma->pointers[last.plane], words);
    *latch = memory_load_word(row + 2 * (ptrdiff_t)(words - 1));
    dma->pointers[last.plane] +=
        (uint32_t)(2 * words + (last.adds_modulo ? dma->modulos[last.plane % 2] : 0));
}

static void repeat_latches(const denise *chip, span *run, unsigned fetched) {
    for (unsigned plane = 0; plane < OCS_PLANES; plane++) {
        /* Of a plane that is not shown, only the word left in its buffer matters. */
        int first = plane < denise_planes(chip) ? 0 : run->arrivals - 1;
        for (int i = first; !(fetched >> plane & 1) && i < run->arrivals; i++)
            memory_store_word(run->rows[plane] + 2 * (ptrdiff_t)i, chip->latches[plane]);
    }
}

void span_fetch(fast_amiga *fast, span *run) {
    amiga *board = &fast->board;
    const line_plan *plan = fast->plan;
    const planned_fetch *fetches = plan->fetches + plan->fetches_before[run->from];
    int count = plan->fetches_before[run->to] - plan->fetches_before[run->from];
    run->arrivals = 0;
    if (count == 0)
        return;
    int rounds = count / plan->planes;
    int extra = count % plan->planes;
    unsigned fetched = 0;
    for (int i = 0; i < amiga_min(count, plan->planes); i++) {
        int words = rounds + (i < extra);
        fetch_plane(board, run, fetches[i + (words - 1) * plan->planes], words, run->arrivals > 0);
        fetched |= 1U << fetches[i].plane;
        if (fetches[i].plane == 0) {
            run->arrivals = words;
            run->first_arrival_slot = fetches[i].slot;
        }
    }
    if (run->arrivals)
        repeat_latches(&board->state.denise, run, fetched);
}
