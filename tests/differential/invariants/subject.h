/* Runs a group of tests once for each program in the catalogue: every boot ROM and every demo. */
#ifndef INVARIANTS_SUBJECT_H
#define INVARIANTS_SUBJECT_H

#include "playfield.h"
#include "support/random.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    const pf_model *model;
    const pf_demo *demo; /* NULL for the boot ROM */
} subject;

extern subject current;
extern uint64_t seed;

/* Arguments, if any, name the only model or demo to run. */
int subject_run_each(int argc, char **argv, int (*run_group)(const char *name));

/* Restarts `seed` from $PLAYFIELD_SEED, or 1, so that each test stands alone. */
int subject_seed(void **state);
#define SEEDED_TEST(name) cmocka_unit_test_setup(name, subject_seed)

pf_machine *must_create(pf_config config);
pf_machine *subject_power_on(pf_core core);
/* Between two frames, after the program's first pictures. */
pf_machine *subject_under_way(pf_core core);
/* How many frames it takes to get there, and about how many ticks each has. */
unsigned subject_warm_up_frames(void);
uint32_t subject_frame_ticks(void);

#endif
