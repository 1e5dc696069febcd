/* C's expressions over a machine's variables, symbols and registers. None changes the guest. */
#ifndef DEBUG_SOURCE_EXPRESSIONS_EXPRESSION_H
#define DEBUG_SOURCE_EXPRESSIONS_EXPRESSION_H

#include "debug/source/source.h"

enum { EXPRESSION_MAX_LENGTH = 1024 };

/* What a front end shows of a value. */
typedef struct {
    char text[400], type[160];
    bool is_integer, is_real, is_in_memory;
    int64_t integer;
    double real;
    uint32_t address, size;
    uint32_t part_count;
} value_description;

/* In place of an address, for an expression that could be evaluated at any. */
#define EXPRESSION_ANYWHERE UINT32_MAX

/* Refuses bad syntax, and names that will mean nothing when the CPU is at that address. */
bool expression_check(const source_map *map, pf_machine *machine, const char *text,
                      uint32_t address, debug_failure *failure);

/* `frame` is an index into the stack. */
bool expression_describe(const source_map *map, pf_machine *machine, const char *text, size_t frame,
                         value_description *description, debug_failure *failure);

/*
 * The memory that it names, as `enemies[1].hp` does, or else the address that it comes to, as
 * `draw+4` and `&score` do. `size` is 0 if that is not known.
 */
bool expression_locate(const source_map *map, pf_machine *machine, const char *text,
                       uint32_t *address, uint32_t *size, debug_failure *failure);

#endif
