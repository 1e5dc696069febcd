#include "amiga/fast/plan.h"

#include <string.h>

enum { LORES_PERIOD = 8, HIRES_PERIOD = 4 };

const line_plan *plan_find(const plan_cache *cache, const plan_key *key) {
    for (unsigned i = 0; i < PLAN_CACHE_SIZE; i++)
        if (memcmp(&cache->plans[i].key, key, sizeof *key) == 0)
            return &cache->plans[i];
    return NULL;
}

static bool is_regular(const line_plan *plan) {
    for (int i = plan->planes; i < plan->count; i++) {
        planned_fetch before = plan->fetches[i - plan->planes];
        if (before.plane != plan->fetches[i].plane || before.adds_modulo ||
            before.slot + plan->period != plan->fetches[i].slot)
            return false;
    }
    return true;
}

const line_plan *plan_make(plan_cache *cache, const plan_key *key) {
    line_plan *plan = &cache->plans[cache->oldest++ % PLAN_CACHE_SIZE];
    plan->key = *key;
    plan->period = key->setup.bplcon0 & BPLCON0_HIRES ? HIRES_PERIOD : LORES_PERIOD;
    plan->count = 0;
    memset(plan->owners, OWNER_IDLE, sizeof plan->owners);

    sequencer latches = key->latches;
    unsigned planes = 0;
    for (int h = key->from; h < key->line_slots; h++) {
        plan->fetches_before[h] = (uint8_t)plan->count;
        bitplane_fetch fetch = bitplanes_sequence(&latches, &key->setup, h);
        plan->after[h] = latches;
        if (fetch.plane) {
            plan->fetches[plan->count++] =
                (planned_fetch){(uint8_t)h, (uint8_t)(fetch.plane - 1), fetch.adds_modulo};
            plan->owners[h] = OWNER_BITPLANE;
            planes |= 1U << fetch.plane;
        }
    }
    plan->fetches_before[key->line_slots] = (uint8_t)plan->count;
    plan->planes = __builtin_popcount(planes);
    plan->regular = is_regular(plan);
    return plan;
}
