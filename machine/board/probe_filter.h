/*
 * The few addresses that an observer cares about. With one, a machine stays on its fast core, and
 * need report only the instructions, the CPU's accesses and the chips' writes that pass it.
 *
 * An address passes if both its bank of 64 KiB and its offset in that bank are marked. That takes
 * two look-ups, and it suits mirrors, which mostly keep the offset. Other addresses may pass too,
 * so the observer still judges each event.
 */
#ifndef BOARD_PROBE_FILTER_H
#define BOARD_PROBE_FILTER_H

#include <stdbool.h>
#include <stdint.h>

/* The kinds of access. The last is any access to a chip's registers. */
enum { FILTER_EXECUTE = 1, FILTER_READ = 2, FILTER_WRITE = 4, FILTER_REGISTER = 8 };
enum { FILTER_BANK_SIZE = 1 << 16, FILTER_BANKS = 256, FILTER_PAGE_SIZE = 256 };

/* Each byte holds the kinds that are marked there. A zeroed one passes nothing. */
typedef struct {
    uint8_t offsets[FILTER_BANK_SIZE];
    uint8_t pages[FILTER_BANK_SIZE / FILTER_PAGE_SIZE]; /* a summary of the offsets */
    uint8_t banks[FILTER_BANKS];
    uint8_t kinds; /* that are marked anywhere */
} probe_filter;

/* Quicker than zeroing all of it. */
void probe_filter_clear(probe_filter *filter);
void probe_filter_mark(probe_filter *filter, uint32_t address, uint32_t length, unsigned kind);
/* Marks only banks: those from one address up to another. */
void probe_filter_mark_banks(probe_filter *filter, uint32_t start, uint32_t end, unsigned kind);

static inline bool probe_filter_passes(const probe_filter *filter, uint32_t address,
                                       unsigned kinds) {
    unsigned marked = filter->offsets[address % FILTER_BANK_SIZE] & kinds;
    return __builtin_expect(marked, 0) &&
           marked & filter->banks[address / FILTER_BANK_SIZE % FILTER_BANKS];
}

/* Whether any of a range may pass, in a memory that wraps round at `mask`. */
bool probe_filter_meets(const probe_filter *filter, uint32_t address, uint32_t length,
                        uint32_t mask, unsigned kinds);

static inline bool ranges_overlap(uint32_t first, uint32_t first_length, uint32_t second,
                                  uint32_t second_length) {
    return first < second + second_length && second < first + first_length;
}

#endif
