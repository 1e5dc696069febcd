#include "guest/amiga/maze/display.h"

#include "guest/amiga/maze/panel.h"

#include <stddef.h>

#define REGISTER(name) offsetof(custom_chips, name)

enum {
    VIEW_LINE = 0x38, /* high enough for the view to end before the Copper's line count wraps */
    GAP_LINE = VIEW_LINE + VIEW_HEIGHT,
    PANEL_LINE = GAP_LINE + PANEL_GAP,
    END_LINE = PANEL_LINE + PANEL_HEIGHT,
    LEFT_EDGE = 0x81,
    FETCH_START = 0x38,
    FETCH_STOP = 0xD0,
    SCROLLING_FETCH_START = FETCH_START - 8, /* a word early, to scroll in from */
    SCROLLING_FETCH_BYTES = VIEW_WIDTH / 8 + 2,

    LAST_LINE = 0xFF, /* that a WAIT can name */
    LAST_SLOT = 0xDE, /* that a WAIT can reach */
    NEVER = 0xFE,
    WAIT_MASK = 0xFFFE,
    LIST_ROOM = 88,
};

typedef struct {
    uint16_t first, second;
} instruction;

/* The pointers lead to the instructions that change with each picture. */
typedef struct {
    instruction *scroll, *top_planes, *wrap, *wrapped_planes;
    instruction instructions[LIST_ROOM];
} copper_list;

extern const uint16_t display_palette[COLOURS], display_panel_palette[PANEL_COLOURS];
extern const uint16_t display_text_colours[GLYPH_HEIGHT];

/* All lie in the first 64 KiB, so it does no harm if a frame starts between COP1LC's halves. */
static copper_list lists[SCREENS];
static const instruction blank_list[] = {
    {REGISTER(bplcon0), BPLCON0_COLOR},
    {LAST_LINE << 8 | NEVER | 1, WAIT_MASK},
};

static instruction *move(instruction *next, uint16_t reg, uint16_t value) {
    *next = (instruction){reg, value};
    return next + 1;
}

static instruction *wait(instruction *next, uint16_t line, uint16_t slot) {
    *next = (instruction){(uint16_t)(line << 8 | slot | 1), WAIT_MASK};
    return next + 1;
}

static instruction *move_planes(instruction *next, uint16_t first_plane, uint16_t planes,
                                const uint8_t *bits, int16_t plane_bytes) {
    uint16_t reg = REGISTER(bplpt) + 4 * first_plane;
    for (; planes > 0; planes--, reg += 4, bits += plane_bytes) {
        next = move(next, reg, (uint16_t)((uintptr_t)bits >> 16));
        next = move(next, reg + 2, (uint16_t)(uintptr_t)bits);
    }
    return next;
}

/* Colour 0 is left to the CPU, for the raster bars. */
static instruction *move_colours(instruction *next, const uint16_t *colours, uint16_t count) {
    for (uint16_t i = 1; i < count; i++)
        next = move(next, REGISTER(color) + 2 * i, colours[i]);
    return next;
}

static instruction *move_scroll(instruction *next, uint16_t delay, int16_t modulo) {
    next = move(next, REGISTER(bplcon1), delay << BPLCON1_PF2H_SHIFT | delay);
    next = move(next, REGISTER(bpl1mod), modulo);
    return move(next, REGISTER(bpl2mod), modulo);
}

static instruction *write_view(copper_list *list) {
    instruction *next = move(list->instructions, REGISTER(marker), PF_PICTURE_BEGIN);
    next = move(next, REGISTER(ddfstrt), SCROLLING_FETCH_START);
    next = move(next, REGISTER(bplcon0), PLANES << BPLCON0_BPU_SHIFT | BPLCON0_COLOR);
    list->scroll = move_colours(next, display_palette, COLOURS);
    list->top_planes = move_scroll(list->scroll, 0, 0);
    list->wrap = move_planes(list->top_planes, 0, PLANES, NULL, 0);
    list->wrapped_planes = wait(list->wrap, GAP_LINE, 0);
    return move_planes(list->wrapped_planes, 0, PLANES, NULL, 0);
}

static instruction *write_panel(instruction *next, const uint8_t *text_plane) {
    next = wait(next, GAP_LINE, 0);
    next = move(next, REGISTER(bplcon0), BPLCON0_COLOR);
    next = wait(next, GAP_LINE + 1, 0);
    next = move(next, REGISTER(ddfstrt), FETCH_START);
    next = move_scroll(next, 0, 0);
    next = move_planes(next, 0, PANEL_BACKDROP_PLANES, panel_backdrop[0], sizeof panel_backdrop[0]);
    next = move_planes(next, PANEL_BACKDROP_PLANES, 1, text_plane, 0);
    next = move_colours(next, display_panel_palette, PANEL_COLOURS);
    next = wait(next, PANEL_LINE, 0);
    next = move(next, REGISTER(bplcon0),
                (PANEL_BACKDROP_PLANES + 1) << BPLCON0_BPU_SHIFT | BPLCON0_COLOR);
    next = wait(next, LAST_LINE, LAST_SLOT);
    for (uint16_t y = 0; y < GLYPH_HEIGHT; y++) {
        next = wait(next, PANEL_LINE + TEXT_TOP + y, 0);
        next = move(next, REGISTER(color) + 2 * PANEL_TEXT_COLOUR, display_text_colours[y]);
    }
    return next;
}

void display_start(void) {
    for (uint16_t i = 0; i < SCREENS; i++)
        wait(write_panel(write_view(&lists[i]), panel_text_plane(i)), LAST_LINE, NEVER);
    custom->diwstrt = VIEW_LINE << 8 | LEFT_EDGE;
    custom->diwstop = (END_LINE - 256) << 8 | (LEFT_EDGE + VIEW_WIDTH - 256);
    custom->ddfstop = FETCH_STOP;
    custom->bltafwm = UINT16_MAX;
    display_blank();
    custom->copjmp1 = 0;
    custom->dmacon = SETCLR | DMAF_BLTPRI | DMAF_DMAEN | DMAF_BPLEN | DMAF_COPEN | DMAF_BLTEN;
}

void display_blank(void) {
    custom->cop1lc = blank_list;
}

static void point_at(instruction *moves, const uint8_t *bits, int16_t plane_bytes) {
#pragma GCC unroll 4
    for (uint16_t i = 0; i < PLANES; i++, bits += plane_bytes) {
        moves++->second = (uint16_t)((uintptr_t)bits >> 16);
        moves++->second = (uint16_t)(uintptr_t)bits;
    }
}

void display_scroll(uint16_t number, const screen *shown) {
    copper_list *list = &lists[number];
    int16_t row_bytes = shown->bitmap.row_bytes;

    /* The article's formula: skip what is not fetched of this row, and the other planes' rows. */
    int16_t modulo = row_bytes - SCROLLING_FETCH_BYTES + row_bytes * (PLANES - 1);

    /* The chips can only delay, so fetch from the word that holds the pixel before the first. */
    int16_t x = game.camera_x - 1;
    move_scroll(list->scroll, ~x & (TILE - 1), modulo);
    point_at(list->top_planes, screen_at(shown, x, game.camera_y), row_bytes);

    int16_t wrap_line = VIEW_LINE + shown->wrap - game.camera_y;
    wait(list->wrap, wrap_line < GAP_LINE ? wrap_line : GAP_LINE, 0);
    point_at(list->wrapped_planes, screen_at(shown, x, shown->wrap), row_bytes);
}

void display_show(uint16_t number) {
    custom->cop1lc = lists[number].instructions;
}
