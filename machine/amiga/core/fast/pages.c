#include "amiga/core/fast/pages.h"

static unsigned kind_of(memory_region region) {
    switch (region) {
    case REGION_CHIP:
    case REGION_SLOW: return PAGE_READ_ON_BUS | PAGE_WRITE_ON_BUS;
    case REGION_FAST: return PAGE_READ_OFF_BUS | PAGE_WRITE_OFF_BUS;
    case REGION_ROM:
    case REGION_EXT_ROM: return PAGE_READ_OFF_BUS;
    default: return 0;
    }
}

/* No page lets a ROM be written. */
static uint8_t *bytes_of(const memory *map, memory_region region, uint32_t address) {
    const pf_bytes *rom = region == REGION_ROM       ? &map->rom
                          : region == REGION_EXT_ROM ? &map->ext_rom
                                                     : NULL;
    return rom ? (uint8_t *)rom->data + (address & (rom->size - 1))
               : memory_ram_at(map, region, address);
}

void pages_fill(page_table *pages, const amiga *board) {
    const memory *map = &board->memory;
    for (uint32_t page = 0; page < PAGE_COUNT; page++) {
        memory_region region = memory_region_at(map, page << PAGE_BITS);
        unsigned kind = kind_of(region);
        unsigned marked = board->filter ? board->filter->banks[page] : 0;
        if (marked & (FILTER_READ | FILTER_REGISTER))
            kind &= ~(unsigned)PAGE_READ;
        if (marked & (FILTER_WRITE | FILTER_REGISTER))
            kind &= ~(unsigned)PAGE_WRITE;
        pages->marked[page] = (uint8_t)marked;
        pages->plain_kinds[page] = (uint8_t)kind_of(region);
        pages->kinds[page] = (uint8_t)kind;
        pages->bytes[page] = bytes_of(map, region, page << PAGE_BITS);
    }
    pages->rom = map->rom.data;
    pages->overlay = map->overlay;
    pages->filtered = board->filter != NULL;
}
