/* A typed value of the guest's: where it is, what its parts are, and how it reads. */
#ifndef DEBUG_SOURCE_VALUE_H
#define DEBUG_SOURCE_VALUE_H

#include "debug/source/expressions/expression.h"
#include "debug/source/map.h"
#include "debug/source/stack.h"

enum { VALUE_HELD_BYTES = 64, TYPE_MAX_DEPTH = 16 };

/* One that is not in memory is held here, in the guest's byte order. */
typedef struct {
    const source_type *type;
    bool is_in_memory;
    uint32_t address;
    uint8_t bytes[VALUE_HELD_BYTES];
    uint64_t known;           /* a bit for each of those; the rest were optimized out */
    uint8_t bit_offset, bits; /* of a bit field, from the first bit in memory's order */
} source_value;

typedef struct {
    bool is_real;
    int64_t integer;
    double real; /* also set for an integer */
} source_number;

static inline source_number number_of(int64_t integer) {
    return (source_number){false, integer, (double)integer};
}

/* Never NULL. It looks through typedefs and qualifiers. */
const source_type *type_resolve(const source_type *type);
uint32_t type_size(const source_type *type);
bool type_is_number(const source_type *type);

/* As a frame sees it. */
source_value value_of_variable(const source_map *map, pf_machine *machine, const stack_frame *frame,
                               const source_variable *variable);
source_value value_in_memory(const source_type *type, int64_t address);
/* Cut down to the type, which is a number's. */
source_value value_of_integer(const pf_machine *machine, const source_type *type, int64_t number);
source_value value_of_real(const pf_machine *machine, const source_type *type, double number);

source_value value_member(source_value whole, const source_member *member);
source_value value_element(source_value whole, int64_t index);

/* Each is false if it was optimized out, or lies outside the address space. */
bool value_read_bytes(pf_machine *machine, const source_value *value, uint8_t *bytes, size_t size);
bool value_read_number(pf_machine *machine, const source_value *value, source_number *number);

/* How many parts a list of variables shows for it. */
uint32_t value_count_parts(pf_machine *machine, const source_value *value);
void value_describe(pf_machine *machine, const source_value *value, value_description *description);
void type_name(const source_type *type, char *text, size_t size);

#endif
