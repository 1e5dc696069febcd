/* Lists of variables, and of the parts of a value, a page at a time. */
#ifndef DEBUG_SOURCE_VARIABLES_H
#define DEBUG_SOURCE_VARIABLES_H

#include "debug/source/expressions/expression.h"

typedef struct {
    const char *expression; /* whose parts are wanted, or NULL for variables */
    bool wants_globals;     /* rather than the frame's own */
    size_t frame, start, count;
    /* `expression` is what gives that value again, in the same frame. */
    void (*visit)(void *context, const char *name, const char *expression,
                  const value_description *value);
    void *context;
} variables_query;

/* `total` is how many there are on all the pages. */
bool variables_list(const source_map *map, pf_machine *machine, const variables_query *query,
                    size_t *total, debug_failure *failure);

#endif
