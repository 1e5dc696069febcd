/* The worker threads. A job's `work` runs on one of them, and then its `done` on the loop. */
#ifndef HOST_POOL_H
#define HOST_POOL_H

#include <stdbool.h>
#include <sys/queue.h>
#include <uv.h>

enum { NS_PER_MS = 1000000, NS_PER_SECOND = 1000000000 };

typedef struct job {
    void (*work)(void *context);
    void (*done)(void *context);
    void *context;
    STAILQ_ENTRY(job) link;
} job;

/* Background jobs wait for urgent ones, but never for long. */
typedef enum { POOL_URGENT, POOL_BACKGROUND } pool_priority;

typedef struct pool pool;

/* How many processors this process may keep busy, by its affinity and its cgroup's quota. */
unsigned pool_cpu_quota(void);

/* NULL if the threads cannot be started. */
pool *pool_start(uv_loop_t *loop, unsigned workers);
/* Runs the loop until every job is done, and ends the threads. */
void pool_stop(pool *workers);

void pool_submit(pool *workers, job *task, pool_priority priority);
/* Whether long work that began at `start`, by uv_hrtime, should give up its worker now. */
bool pool_slice_is_over(const pool *workers, uint64_t start);

#endif
