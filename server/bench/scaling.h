/* Ever more unwatched machines at their real rate, on a host in this process. */
#ifndef BENCH_SCALING_H
#define BENCH_SCALING_H

#include "protocol/rpc_error.h"

#include <jansson.h>

typedef struct {
    long workers, most_machines;
    double seconds; /* for each row */
} scaling_options;

/* `creates` holds machine.create's parameters for each workload; the machines take them in turn. */
json_t *scaling_measure(json_t *creates, scaling_options options, rpc_error *error);

#endif
