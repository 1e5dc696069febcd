/* A seeded program and Copper list that write all over the chips' registers, at any moment. */
#ifndef DIFFERENTIAL_AMIGA_RANDOM_GUEST_H
#define DIFFERENTIAL_AMIGA_RANDOM_GUEST_H

#include "support/random.h"
#include "unit/amiga/rig.h"

void random_guest(rig *test, uint64_t seed);

#endif
