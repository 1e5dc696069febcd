/* Seeded numbers, from Knuth's MMIX generator, that are the same on every host. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include <stdint.h>

static inline uint32_t random_bits(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t limit) {
    return (uint32_t)((uint64_t)random_bits(seed) * limit >> 32);
}

#endif
