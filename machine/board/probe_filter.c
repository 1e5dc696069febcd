#include "board/probe_filter.h"

#include <string.h>

void probe_filter_clear(probe_filter *filter) {
    for (size_t page = 0; page < sizeof filter->pages; page += sizeof(uint64_t)) {
        uint64_t marks;
        memcpy(&marks, filter->pages + page, sizeof marks);
        if (marks)
            memset(filter->offsets + page * FILTER_PAGE_SIZE, 0, sizeof marks * FILTER_PAGE_SIZE);
    }
    memset(filter->pages, 0, sizeof filter->pages);
    memset(filter->banks, 0, sizeof filter->banks);
    filter->kinds = 0;
}

void probe_filter_mark_banks(probe_filter *filter, uint32_t start, uint32_t end, unsigned kind) {
    for (uint32_t bank = start / FILTER_BANK_SIZE; bank <= (end - 1) / FILTER_BANK_SIZE; bank++)
        filter->banks[bank % FILTER_BANKS] |= (uint8_t)kind;
}

/* A filter is filled for each frame, and a loop of a known length compiles to vector code. */
static void mark_in_page(uint8_t *offsets, uint32_t count, uint8_t kind) {
    if (count == FILTER_PAGE_SIZE)
        for (int i = 0; i < FILTER_PAGE_SIZE; i++)
            offsets[i] |= kind;
    else
        for (uint32_t i = 0; i < count; i++)
            offsets[i] |= kind;
}

void probe_filter_mark(probe_filter *filter, uint32_t address, uint32_t length, unsigned kind) {
    for (uint32_t done = 0, count; done < length && done < FILTER_BANK_SIZE; done += count) {
        uint32_t offset = (address + done) % FILTER_BANK_SIZE;
        uint32_t room = FILTER_PAGE_SIZE - offset % FILTER_PAGE_SIZE;
        count = length - done < room ? length - done : room;
        mark_in_page(filter->offsets + offset, count, (uint8_t)kind);
        filter->pages[offset / FILTER_PAGE_SIZE] |= (uint8_t)kind;
    }
    probe_filter_mark_banks(filter, address, address + length, kind);
    filter->kinds |= (uint8_t)kind;
}

bool probe_filter_meets(const probe_filter *filter, uint32_t address, uint32_t length,
                        uint32_t mask, unsigned kinds) {
    uint32_t pages = (address % FILTER_PAGE_SIZE + length - 1) / FILTER_PAGE_SIZE + 1;
    for (uint32_t page = 0; page < pages; page++) {
        uint32_t at = (address + page * FILTER_PAGE_SIZE) & mask;
        if (filter->pages[at % FILTER_BANK_SIZE / FILTER_PAGE_SIZE] & kinds &
            filter->banks[at / FILTER_BANK_SIZE % FILTER_BANKS])
            return true;
    }
    return false;
}
