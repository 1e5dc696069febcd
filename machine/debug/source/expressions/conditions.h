/*
 * Tests breakpoints' conditions, which may be asked at thousands of hits in a frame. Each is parsed
 * once for each scope that it is met in, and reads no more of the machine than it names.
 */
#ifndef DEBUG_SOURCE_EXPRESSIONS_CONDITIONS_H
#define DEBUG_SOURCE_EXPRESSIONS_CONDITIONS_H

#include "debug/source/expressions/evaluator.h"

enum { CONDITIONS_KEPT = 64, CONDITIONS_TERMS = 2 * EXPRESSION_MAX_LENGTH };

typedef struct {
    const char *text;
    uint32_t function, scope;
    const term *whole;
    bool needs_frame; /* it has a variable that lives in a register or on the stack */
} parsed_condition;

/* It holds nothing to free. It is large, so only conditions_start readies it. */
typedef struct {
    evaluator reader;
    source_map_loader *reload;
    size_t symbol_count; /* of the machine, when these were parsed */
    size_t count, term_count;
    parsed_condition parsed[CONDITIONS_KEPT];
    term terms[CONDITIONS_TERMS];
} conditions;

/* Every text that is tested must outlast it. `reload` may be NULL. */
void conditions_start(conditions *self, const source_map *map, source_map_loader *reload,
                      pf_machine *machine);

/* Whether it is other than zero, in the innermost frame. */
bool conditions_test(conditions *self, const char *text, bool *holds, debug_failure *failure);

/*
 * Whether it is certainly zero, between two of the CPU's steps in a run. The chips may lag then, so
 * a condition that reads more than RAM and the CPU is never ruled out.
 */
bool conditions_rule_out(conditions *self, const char *text);

#endif
