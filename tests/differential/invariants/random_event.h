/* Events of every kind that the current subject takes. */
#ifndef INVARIANTS_RANDOM_EVENT_H
#define INVARIANTS_RANDOM_EVENT_H

#include "playfield.h"

/* `event` points into the rest, so one of these cannot be copied. */
typedef struct {
    pf_event event;
    pf_setting setting;
    uint8_t bytes[64];
} random_event;

void random_input(random_event *made);
/* Noise for a place in low RAM that is in use, which makes a working program a broken one. */
void random_poke(random_event *made, pf_machine *machine);

/* Both take it, or both refuse a poke outside RAM or a setting that conflicts with another. */
void apply_to_both(pf_machine *a, pf_machine *b, pf_event *event);

#endif
