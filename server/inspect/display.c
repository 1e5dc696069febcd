#include "inspect/display.h"

enum { BPLCON0_HIRES = 1 << 15, DIWSTOP_H8 = 0x100, WORD_PIXELS = 16 };

/* Plane 1's word comes last of its group. From its slot to the first pixel at which all may show.
 */
enum { PIXELS_PER_SLOT = 2, LOAD_DELAY = 3 };

static void place_word(shown_word *word, const display_setup *setup, beam_place loaded) {
    word->width = setup->bplcon0 & BPLCON0_HIRES ? WORD_PIXELS / 2 : WORD_PIXELS;
    int scroll = setup->bplcon1 >> (word->plane % 2 ? 0 : 4);
    int earliest = PIXELS_PER_SLOT * loaded.column + LOAD_DELAY;
    word->x = earliest + ((scroll + 1 - earliest) & (word->width - 1));
    word->line = loaded.line;
    word->window_start = setup->diwstrt & UINT8_MAX;
    word->window_stop = DIWSTOP_H8 | (setup->diwstop & UINT8_MAX);
}

shown_words display_words(const capture *run) {
    shown_words words = {0};
    int bitplane = capture_owner(run, "bitplane");
    const display_setup *setup = run->displays.items;
    size_t placed = 0;
    LIST_EACH (event, run->events) {
        if (!setup || event->kind != PF_TRACE_DMA || event->owner != bitplane || !event->channel ||
            event->time < run->start)
            continue;
        int plane = event->channel[sizeof "bpl" - 1] - '0';
        *LIST_ADD(words) = (shown_word){.fetch = event, .plane = plane};
        while (setup != LIST_LAST(run->displays) && setup[1].time <= event->time)
            setup++;
        for (; plane == 1 && placed < words.count; placed++)
            place_word(&words.items[placed], setup,
                       raster_place(capture_frame_at(run, event->time), event->time));
    }
    words.count = placed;
    return words;
}
