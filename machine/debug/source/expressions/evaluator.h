/*
 * What expressions, conditions and lists of variables share. Only the first failure is kept. After
 * it, terms and values are harmless but mean nothing, so few callers check.
 */
#ifndef DEBUG_SOURCE_EXPRESSIONS_EVALUATOR_H
#define DEBUG_SOURCE_EXPRESSIONS_EVALUATOR_H

#include "debug/source/expressions/term.h"
#include "debug/source/value.h"

enum { EVALUATOR_TYPES = 64, EVALUATOR_NAME_SIZE = 256 };

typedef struct {
    const source_map *map;
    pf_machine *machine;
    stack_frame frame;
    size_t frame_index;
    bool is_dry;       /* only types matter, as in sizeof or after a false && */
    bool do_chips_lag; /* so it fails if it would read them */
    bool has_failed;
    debug_failure *failure;
    source_type types[EVALUATOR_TYPES]; /* the pointers that & and casts have made */
    size_t type_count;
} evaluator;

extern const source_type type_int, type_long_long, type_double, type_label;

/* ---- expression.c ---- */

/* False if the stack has no such frame. */
bool evaluator_start(evaluator *self, const source_map *map, pf_machine *machine, size_t frame,
                     debug_failure *failure);
/* The value's type lasts as long as the evaluator. */
bool evaluator_run(evaluator *self, const char *text, source_value *value);

/* ---- parser.c ---- */

/*
 * Needs room for as many terms as the text has characters, up to EXPRESSION_MAX_LENGTH. Returns the
 * last that it has used. They point into the text.
 */
const term *evaluator_parse(evaluator *self, const char *text, term *room);

/* ---- term.c ---- */

source_value evaluator_value_of(evaluator *self, const term *part);
bool evaluator_is_true(evaluator *self, const term *part);

/* ---- operators.c ---- */

source_value evaluator_fail(evaluator *self, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
const source_type *evaluator_pointer_to(evaluator *self, const source_type *target);
source_value evaluator_integer(const evaluator *self, int64_t number);
/* An array or a function counts as its address. */
source_number evaluator_number(evaluator *self, source_value value);
/* For an operator before OPERATOR_LESS. The rest are tests, which evaluator_is_true judges. */
source_value evaluator_apply(evaluator *self, arithmetic_operator operation, source_value a,
                             source_value b);
source_value evaluator_address_of(evaluator *self, source_value value);
source_value evaluator_follow(evaluator *self, source_value pointer);
source_value evaluator_index(evaluator *self, source_value array, source_value index);
source_value evaluator_member(evaluator *self, source_value whole, const char *name);
source_value evaluator_cast(evaluator *self, source_value value, const source_type *type);

/* ---- names.c ---- */

/* The innermost scope around the frame's address that is of the frame's own function, or 0. */
uint32_t evaluator_scope(const evaluator *self);
/* The index of a scope's first variable in the map. The rest follow it. */
size_t evaluator_first_variable(const evaluator *self, uint32_t scope);
const source_variable *evaluator_find_variable(const evaluator *self, const char *name);
/* A variable, or else a symbol, or else a register. */
term evaluator_look_up(evaluator *self, const char *name);
bool evaluator_find_register(const evaluator *self, const char *name, term *found);
source_value evaluator_read_register(evaluator *self, const term *found);
/* It is cut to fit. */
void evaluator_copy_name(char name[EVALUATOR_NAME_SIZE], const char *text, size_t length);
/* "unsigned short", "struct enemy" or a typedef; otherwise NULL. */
const source_type *evaluator_find_type(const evaluator *self, const char *name);
/* Of 1, 2 or 4 bytes. */
const source_type *type_unsigned(uint32_t size);

#endif
