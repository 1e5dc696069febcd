#include "inspect/display.h"

#include <limits.h>

enum { BPLCON0_HIRES = 1 << 15, BPLCON0_SHRES = 1 << 6, H8 = 0x100 };
enum { DIWHIGH_START_H8 = 1 << 5, DIWHIGH_STOP_H8 = 1 << 13 };

/* Plane 1's word comes last of its group. From its slot to the first pixel at which all may show.
 */
enum { PIXELS_PER_SLOT = 2, LOAD_DELAY = 3 };

static void place_word(shown_word *word, const display_setup *setup, beam_place loaded) {
    int per_unit = setup->is_aga && setup->bplcon0 & BPLCON0_SHRES ? 4
                   : setup->bplcon0 & BPLCON0_HIRES                ? 2
                                                                   : 1;
    word->width = word->fetch->size * CHAR_BIT / per_unit;
    int delays = setup->bplcon1 >> (word->plane % 2 ? 0 : 4);
    int scroll = (delays & 0xF) | (delays >> 6 & 0x30);
    word->fine = setup->is_aga ? (delays >> 8 & 3) / 4.0 : 0;
    int earliest = PIXELS_PER_SLOT * loaded.column + LOAD_DELAY;
    word->x = earliest + ((scroll + 1 - earliest) & (word->width - 1));
    word->line = loaded.line;
    word->window_start =
        (setup->diwhigh & DIWHIGH_START_H8 ? H8 : 0) | (setup->diwstrt & UINT8_MAX);
    word->window_stop = (!setup->is_aga || setup->diwhigh & DIWHIGH_STOP_H8 ? H8 : 0) |
                        (setup->diwstop & UINT8_MAX);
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
