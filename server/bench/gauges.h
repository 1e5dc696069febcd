/* What this process has used so far. */
#ifndef BENCH_GAUGES_H
#define BENCH_GAUGES_H

#include <malloc.h>
#include <time.h>
#include <uv.h>

static inline double gauge_seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Resident, and without what the allocator merely keeps for later. */
static inline double gauge_mebibytes(void) {
    size_t bytes = 0;
    malloc_trim(0);
    uv_resident_set_memory(&bytes);
    return (double)bytes / (1 << 20);
}

#endif
