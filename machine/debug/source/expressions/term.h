/* An expression as a tree, whose names have been looked up in one scope. */
#ifndef DEBUG_SOURCE_EXPRESSIONS_TERM_H
#define DEBUG_SOURCE_EXPRESSIONS_TERM_H

#include "debug/source/arithmetic.h"
#include "debug/source/map.h"

typedef enum {
    TERM_INTEGER,
    TERM_REAL,
    TERM_LABEL, /* whose address is `integer` */
    TERM_VARIABLE,
    TERM_CPU_REGISTER, /* `integer` is its place in the machine's list */
    TERM_CHIP_REGISTER,
    TERM_MEMBER,
    TERM_INDEX,
    TERM_FOLLOW,
    TERM_ADDRESS_OF,
    TERM_SIZEOF,
    TERM_TYPE, /* the first operand of a cast, or that of sizeof */
    TERM_CAST,
    TERM_INFIX, /* also a prefix, since -x is 0 - x */
    TERM_CHOICE,
} term_kind;

typedef struct term {
    term_kind kind;
    union {
        arithmetic_operator operation;
        uint32_t length; /* of a member's name */
        uint32_t stars;  /* after a type's name */
    };
    union {
        int64_t integer;
        double real;
        const source_variable *variable;
        const source_type *type;
        const char *member; /* in the expression's text */
    };
    const struct term *operands[3];
} term;

#endif
