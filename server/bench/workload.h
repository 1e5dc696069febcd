/* The costs of one machine on its own: its frames, their encoding and its memory. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "protocol/rpc_error.h"

#include <jansson.h>

/* `create` has passed machine.create's schema. Each timing takes `seconds` of CPU time. */
json_t *workload_measure(const char *name, json_t *create, double seconds, rpc_error *error);

#endif
