/* Expectations on each frame's statistics. `updates` and `overruns` count from its own start. */
#ifndef DEBUG_BUDGET_H
#define DEBUG_BUDGET_H

#include "playfield.h"
#include "protocol/rpc_error.h"

typedef struct {
    json_t *wanted; /* NULL for none */
    uint64_t updates, overruns;
} budget;

bool budget_is_valid(json_t *wanted, const pf_status *status, rpc_error *error);

/*
 * Counts the frame that has just finished, and returns how it breaks the budget, or NULL. A program
 * may not have written its first marker yet, so null figures break it only if it `is_over`.
 */
json_t *budget_judge(budget *self, const pf_machine *machine, const pf_frame *before, bool is_over);

#endif
