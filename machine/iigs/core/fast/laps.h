/* The cycles of one lap of a polling loop, and what many such laps are known to take. */
#ifndef IIGS_CORE_FAST_LAPS_H
#define IIGS_CORE_FAST_LAPS_H

#include "iigs/core/bus.h"

enum { IIGS_LAP_PARTS = 8, IIGS_KNOWN_LOOPS = 4, IIGS_STRIDES = 400 };

typedef struct {
    uint64_t history;
    bool ends_slowly; /* with a read of the Mega II */
} iigs_lap_part;

typedef struct {
    iigs_lap_part parts[IIGS_LAP_PARTS];
    unsigned last_part;
    uint32_t most_ticks;
    bool has_slow_cycle;
} iigs_lap;

/* The laps from one phase of the clocks up to the first that starts in a later row. */
typedef struct {
    uint16_t phase, ticks; /* no ticks if it is not known */
    uint16_t used[IIGS_OWNERS];
} iigs_stride;

typedef struct {
    iigs_lap lap;
    bool runs_fast;
    iigs_stride strides[IIGS_STRIDES];
} iigs_known_loop;

#endif
