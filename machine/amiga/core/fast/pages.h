/* The address space in pages of 64 KiB, for the CPU's accesses to plain memory. */
#ifndef AMIGA_CORE_FAST_PAGES_H
#define AMIGA_CORE_FAST_PAGES_H

#include "amiga/core/amiga.h"

#include <string.h>

enum { PAGE_BITS = 16, PAGE_SIZE = 1 << PAGE_BITS, PAGE_COUNT = 256 };

/* What can be done in a page without a closer look. */
enum {
    PAGE_READ_ON_BUS = 1 << 0,
    PAGE_WRITE_ON_BUS = 1 << 1,
    PAGE_READ_OFF_BUS = 1 << 2,
    PAGE_WRITE_OFF_BUS = 1 << 3,
    PAGE_READ = PAGE_READ_ON_BUS | PAGE_READ_OFF_BUS,
    PAGE_WRITE = PAGE_WRITE_ON_BUS | PAGE_WRITE_OFF_BUS,
};

typedef struct {
    uint8_t kinds[PAGE_COUNT];
    uint8_t plain_kinds[PAGE_COUNT]; /* for an address that no filter passes */
    uint8_t *bytes[PAGE_COUNT];
    /* What they were made for. */
    const uint8_t *rom;
    bool overlay, filtered;
    uint8_t marked[FILTER_BANKS]; /* if it was filtered */
} page_table;

void pages_fill(page_table *pages, const amiga *board);

/* Due before a run. A filter may have changed since the last. */
static inline void pages_prepare(page_table *pages, const amiga *board) {
    if (pages->rom != board->memory.rom.data || pages->overlay != board->memory.overlay ||
        pages->filtered != (board->filter != NULL) ||
        (board->filter && memcmp(pages->marked, board->filter->banks, FILTER_BANKS) != 0))
        pages_fill(pages, board);
}

/* Due after any access that may have moved the ROM. */
static inline void pages_follow_overlay(page_table *pages, const amiga *board) {
    if (pages->overlay != board->memory.overlay)
        pages_fill(pages, board);
}

static inline unsigned pages_kind(const page_table *pages, uint32_t address) {
    return pages->kinds[address >> PAGE_BITS];
}

static inline unsigned pages_plain_kind(const page_table *pages, uint32_t address) {
    return pages->plain_kinds[address >> PAGE_BITS];
}

static inline uint8_t *pages_at(const page_table *pages, uint32_t address) {
    return pages->bytes[address >> PAGE_BITS] + address % PAGE_SIZE;
}

#endif
