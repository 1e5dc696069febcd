/*
 * What a program's debug information says of its code: the function and the line at an address,
 * and the addresses of a line. In the daemon, debug_info_of gives a machine's map, which also
 * serves for copies from its history. Names last as long as the map.
 */
#ifndef DEBUG_SOURCE_SOURCE_H
#define DEBUG_SOURCE_SOURCE_H

#include "debug/failure.h"

typedef struct source_map source_map;

/* Brings a machine's map up to date with the code that it has loaded, as debug_info_of does. */
typedef const source_map *source_map_loader(pf_machine *machine);

enum { SOURCE_MAX_PLACES = 16, SOURCE_MAX_ADDRESSES = 64 };

typedef struct {
    const char *file; /* as the debug information spells it; NULL if it names no line */
    uint32_t line;
} source_line;

typedef struct {
    const char *function; /* or else the symbol before the address, or NULL */
    source_line at;       /* in all but the innermost, the line that holds the inlined call */
    uint32_t entry;       /* of that function, or of this inlined copy of it */
    bool is_inlined;      /* into the place after this one */
} source_place;

/* Where the code of one line starts: once in each function or inlined copy that has it. */
typedef struct {
    source_line at; /* the line asked for, or else the next that has code */
    uint32_t addresses[SOURCE_MAX_ADDRESSES];
    size_t count; /* at least 1; the lowest address is first */
} source_starts;

/* Whether it also describes a program that is not in memory, such as a tool set or an overlay. */
bool source_awaits_code(const source_map *map);

source_line source_line_at(const source_map *map, uint32_t address);
/* The line that the CPU is about to run, as the innermost frame of its stack shows it. */
source_line source_line_now(const source_map *map, const pf_machine *machine);

/* The functions that an address is in, innermost first. Returns how many, which is at least 1. */
size_t source_places_at(const source_map *map, const pf_machine *machine, uint32_t address,
                        source_place places[SOURCE_MAX_PLACES]);

/* `file` may be any path that ends as the file's does, from its bare name to an absolute one. */
bool source_find_line(const source_map *map, const char *file, uint32_t line, source_starts *found,
                      debug_failure *failure);

#endif
