/*
 * Debug information in one form, whichever tool wrote it, with the addresses that the program has
 * in memory. Readers fill a map through the calls below. Those never fail: once memory or the
 * map's allowance runs out they drop what they are given, and the map reports that as a problem.
 */
#ifndef DEBUG_SOURCE_MAP_H
#define DEBUG_SOURCE_MAP_H

#include "base/arena.h"
#include "base/array.h"
#include "debug/source/source.h"

enum { MAP_MAX_BYTES = 48 << 20, MAP_MAX_FILES = 4096, MAP_MAX_PROBLEMS = 8, MAP_NAME_SIZE = 1024 };

/* The 68000's D0 to A7, in the order in which DWARF numbers them. */
enum { MAP_REGISTERS = 16, MAP_STACK_POINTER = 15 };

/* ---- Types and variables ---- */

typedef enum {
    TYPE_VOID,
    TYPE_INTEGER,
    TYPE_CHARACTER,
    TYPE_BOOLEAN,
    TYPE_FLOAT,
    TYPE_ENUM,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_RECORD, /* a struct, a union or a class */
    TYPE_FUNCTION,
    TYPE_ALIAS, /* a typedef, or without a name a qualifier such as const */
} type_kind;

typedef struct source_type source_type;

typedef struct {
    const char *name; /* NULL for an anonymous struct or union, and for a base class */
    const source_type *type;
    int64_t value; /* a field's offset in bits, or an enumerator's number */
    uint8_t bits;  /* of a bit field */
} source_member;

/* Damaged information can make types that hold themselves, so every walk over them is bounded. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): tables give the first three in order */
struct source_type {
    type_kind kind;
    const char *name; /* "int", "struct enemy"; may be NULL */
    uint32_t size;    /* in bytes, but not for an array or an alias */
    bool is_signed;
    const source_type *target; /* pointed to, held or stood for; NULL is void */
    uint32_t count;            /* of an array's elements, or of `members` */
    const source_member *members;
};

/* A location is a program for a stack machine, as in DWARF. It leaves an address by default. */
typedef enum {
    LOCATION_UNKNOWN,
    LOCATION_NUMBER,        /* pushes `number` */
    LOCATION_FROM_REGISTER, /* pushes the register `index` plus `number` */
    LOCATION_FROM_BASE,     /* pushes the function's frame base plus `number` */
    LOCATION_CALLER_STACK,  /* pushes the stack pointer as it was before the call */
    LOCATION_READ,          /* replaces an address with the `index` bytes there */
    LOCATION_OPERATE,       /* applies the arithmetic_operator `index` to the top two */
    LOCATION_APPLY,         /* the same, to the top one and `number` */
    LOCATION_PICK,          /* pushes the one that is `index` below the top */
    LOCATION_DROP,
    LOCATION_SWAP,
    LOCATION_IN_REGISTER, /* the value is in the register `index` */
    LOCATION_IS_VALUE,    /* the top is the value itself */
    LOCATION_PIECE,       /* what came before gives the next `number` bytes of the value */
} location_action;

typedef struct {
    uint8_t action, index;
    int64_t number;
} location_step;

typedef struct source_location {
    uint32_t start, end; /* of the code for which it holds */
    const location_step *steps;
    size_t count;
    const struct source_location *next;
} source_location;

typedef struct {
    const char *name;
    const source_type *type;
    const source_location *location; /* NULL if it was optimized out */
    uint32_t scope;
    bool is_constant; /* an enumerator or an equate, which lists of variables leave out */
    uint32_t order;   /* for the map's own use */
} source_variable;

/* ---- Code ---- */

typedef struct {
    const char *name;
    const char *folder; /* in which the compiler ran; may be NULL */
    bool is_awaited;    /* only programs that are not in memory name it */
} source_file;

/* Files and scopes go by their index plus 1, so that 0 is none. */
typedef struct {
    uint32_t file, line;
} map_line;

/* Code that comes from one line. It ends early where the next row starts, unless it `covers`. */
typedef struct {
    uint32_t start, end;
    map_line at;
    bool is_statement; /* a place to stop at; such a row may be empty */
    bool covers;       /* as a line of C does the assembly that it was turned into */
    uint32_t order;    /* for the map's own use */
} source_row;

typedef enum { SCOPE_UNIT, SCOPE_FUNCTION, SCOPE_INLINED, SCOPE_BLOCK } scope_kind;

typedef struct {
    scope_kind kind;
    uint32_t parent; /* which is added first */
    const char *name;
    uint32_t entry;
    map_line declared, called;
    const source_location *frame_base;
} source_scope;

typedef struct {
    uint32_t start, end, scope;
} scope_range;

/* How to find the caller of some code. Offsets are from the stack pointer before the call. */
typedef struct {
    uint32_t start, end;
    uint8_t base_register; /* which gives that stack pointer, with `base_offset` */
    int32_t base_offset, return_offset;
    uint16_t saved; /* a bit for each register that is at its offset */
    int32_t offsets[MAP_REGISTERS];
} unwind_rule;

/* What is shown for an address. Several can share one where a function was inlined. */
typedef struct {
    uint32_t function; /* a scope, or 0 */
    map_line at;
    bool is_statement; /* one starts here */
} source_position;

typedef ARRAY_OF(source_row) source_rows;

/* What a name stands for outside all functions, while the machine has so many symbols. */
typedef struct {
    char name[32];
    size_t symbol_count;
    const source_variable *variable; /* or NULL */
    bool is_symbol;
    uint32_t address;
} global_name;

enum { MAP_RECENT_NAMES = 16, MAP_SEEN_CALLS = 64 };

/* A call, or an interrupt, that has not returned. */
typedef struct {
    uint32_t returns_to;
    uint32_t base; /* the stack pointer before it */
    bool is_interrupt;
} seen_call;

struct source_map {
    ARRAY_OF(source_file) files;
    source_rows rows;       /* in order, and apart from each other */
    source_rows statements; /* in order */
    ARRAY_OF(source_scope) scopes;
    ARRAY_OF(scope_range) ranges; /* in order and apart, each with its innermost scope */
    ARRAY_OF(unwind_rule) rules;
    ARRAY_OF(source_variable) variables; /* by scope */
    ARRAY_OF(const source_type *) named_types;
    pf_error problems[MAP_MAX_PROBLEMS];
    size_t problem_count;

    /* A step over stops before an inlined call, at an address that is also the callee's. */
    struct {
        uint64_t time;
        source_position position;
    } stepped_to;

    /* The calls as the history has them, innermost first, for a moment whose stack is no guide. */
    struct {
        uint64_t time;
        uint32_t pc;
        size_t count;
        seen_call calls[MAP_SEEN_CALLS];
    } seen;

    /* A breakpoint's condition asks for the same few at every hit. */
    global_name recent[MAP_RECENT_NAMES];
    size_t names_sought;

    arena pool;
    size_t bytes;
    bool is_full;
    bool is_awaiting;  /* the reader's program is not in memory, so only its files' names count */
    bool is_postponed; /* a reader found no memory free, so it is read again when next asked for */
    uint64_t stamp;    /* of the symbols that the machine had when it was read */
};

/* ---- For readers ---- */

/* Zeroed, or NULL. */
void *map_allocate(source_map *map, size_t size);
/* A copy that is safe to show. NULL if it is empty, or has no room. */
const char *map_keep_name(source_map *map, pf_bytes name);
/* Gives the same number for the same name and folder, or 0. */
uint32_t map_add_file(source_map *map, pf_bytes name, pf_bytes folder);
void map_add_row(source_map *map, source_row row);
uint32_t map_add_scope(source_map *map, source_scope scope);
void map_add_range(source_map *map, scope_range range);
void map_add_rule(source_map *map, const unwind_rule *rule);
void map_add_variable(source_map *map, source_variable variable);
/* An assembler's, which has no type of its own. */
void map_add_constant(source_map *map, pf_bytes name, int64_t value, uint32_t scope);
/* An assembler's too: so many unsigned numbers, of 1 to 4 bytes each. */
void map_add_data(source_map *map, pf_bytes name, uint32_t address, uint32_t item_size,
                  uint32_t count, uint32_t scope);
void map_add_named_type(source_map *map, const source_type *type);
/* A location that holds everywhere: an address, or with `is_value` a constant. */
const source_location *map_fixed_location(source_map *map, int64_t number, bool is_value);
void map_complain(source_map *map, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Due after the last reader, before anyone looks. */
void map_finish(source_map *map);
void map_clear(source_map *map);

/* ---- For this folder ---- */

static inline const source_scope *map_scope(const source_map *map, uint32_t scope) {
    return &map->scopes.items[scope - 1];
}

/* Each gives 0 or NULL if there is none. A function may be an inlined one. */
uint32_t map_scope_at(const source_map *map, uint32_t address);
uint32_t map_function_of(const source_map *map, uint32_t scope);
/* The function that this one was inlined into. */
uint32_t map_host_of(const source_map *map, uint32_t function);
const unwind_rule *map_rule_at(const source_map *map, uint32_t address);

/* Of the instruction itself; and of a CPU that is about to run it, which prefers a statement. */
source_position map_position_of(const source_map *map, uint32_t address);
source_position map_position_before(const source_map *map, uint32_t address);
/* That of the machine's CPU. */
source_position map_position_now(const source_map *map, const pf_machine *machine);
/* Of the inlined call that a position is in. */
source_position map_position_of_call(const source_map *map, source_position inner);
source_place map_place(const source_map *map, const pf_machine *machine, source_position position,
                       uint32_t address);

/* Higher, the more names at the ends of the two paths are the same; 0 if none is. */
size_t map_match_path(const source_file *file, const char *path);
/* The file whose path ends most like this one. */
bool map_find_file(const source_map *map, const char *path, uint32_t *file, debug_failure *failure);

#endif
