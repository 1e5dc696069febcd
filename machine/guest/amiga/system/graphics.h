/* graphics.library and intuition.library, as far as taking the display and giving it back. */
#ifndef SYSTEM_GRAPHICS_H
#define SYSTEM_GRAPHICS_H

#include "guest/amiga/system/exec/types.h"

typedef struct {
    const void *next;
    const uint16_t *start;
    int16_t max_count;
} cpr_list;

typedef struct {
    const void *view_port;
    const cpr_list *lof_list, *shf_list;
    int16_t dy_offset, dx_offset;
    uint16_t modes;
} view;

typedef struct {
    uint16_t bytes_per_row, rows;
    uint8_t flags, depth;
    uint16_t pad;
} bit_map;

typedef struct {
    library library;
    const view *acti_view;
    const uint16_t *copinit;
    const void *cia, *blitter;
    const uint16_t *lof_list, *shf_list;
    const void *blit_queues[4];
    interrupt vbsrv, timsrv, bltsrv;
    list text_fonts;
    const void *default_font;
    uint16_t modes;
    int8_t vblank, debug;
    uint16_t beam_sync, system_bplcon0;
    uint8_t unused_166[40];
    uint16_t display_flags;
    const void *simple_sprites;
    uint16_t max_display_row, max_display_column, normal_display_rows, normal_display_columns;
    uint8_t unused_220[16];
    uint8_t chip_rev_bits; /* 0 says OCS */
    uint8_t unused_237[19];

    /* Ours. */
    view system_view;
    cpr_list system_list;
    const uint16_t *blank_list;
    volatile uint32_t frame_began;
} gfx_base;
LIES_AT(gfx_base, lof_list, 50);
LIES_AT(gfx_base, display_flags, 206);

enum { GRAPHICS_CHIP_BYTES = 96 };

void graphics_init(void);
void graphics_load_view(const view *shown);
void graphics_wait_tof(void);
uint32_t graphics_beam_line(void);
void graphics_wait_bottom(void);
void graphics_init_view(view *subject);
void graphics_init_bit_map(bit_map *map, uint8_t depth, uint16_t width, uint16_t height);
void *graphics_alloc_raster(uint16_t width, uint16_t height);
void graphics_free_raster(void *raster, uint16_t width, uint16_t height);
void graphics_clear(void *block, uint32_t size, uint32_t flags);

view *intuition_view(void);
void intuition_rethink_display(void);
void intuition_current_time(uint32_t *seconds, uint32_t *micros);

#endif
