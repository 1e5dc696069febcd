/* Looks up addresses and lines in a finished map. */
#include "debug/source/map.h"

#include "debug/place.h"
#include "runtime/machine.h"

#include <string.h>
#include <strings.h>

/* How many of the items start at or before the address. Each begins with its start. */
static size_t count_up_to(const void *items, size_t count, size_t size, uint32_t address) {
    size_t after = 0;
    while (after < count) {
        size_t middle = (after + count) / 2;
        uint32_t start;
        memcpy(&start, (const char *)items + middle * size, sizeof start);
        if (start <= address)
            after = middle + 1;
        else
            count = middle;
    }
    return after;
}

#define COUNT_UP_TO(array, address)                                                                \
    count_up_to((array).items, (array).count, sizeof *(array).items, address)

static map_line line_at(const source_map *map, uint32_t address) {
    size_t after = COUNT_UP_TO(map->rows, address);
    return after && address < map->rows.items[after - 1].end ? map->rows.items[after - 1].at
                                                             : (map_line){0};
}

uint32_t map_scope_at(const source_map *map, uint32_t address) {
    size_t after = COUNT_UP_TO(map->ranges, address);
    const scope_range *range = after ? &map->ranges.items[after - 1] : NULL;
    return range && address < range->end ? range->scope : 0;
}

const unwind_rule *map_rule_at(const source_map *map, uint32_t address) {
    size_t after = COUNT_UP_TO(map->rules, address);
    return after && address < map->rules.items[after - 1].end ? &map->rules.items[after - 1] : NULL;
}

static bool is_function(const source_scope *scope) {
    return scope->kind == SCOPE_FUNCTION || scope->kind == SCOPE_INLINED;
}

uint32_t map_function_of(const source_map *map, uint32_t scope) {
    while (scope && !is_function(map_scope(map, scope)))
        scope = map_scope(map, scope)->parent;
    return scope;
}

uint32_t map_host_of(const source_map *map, uint32_t function) {
    return function && map_scope(map, function)->kind == SCOPE_INLINED
               ? map_function_of(map, map_scope(map, function)->parent)
               : 0;
}

/* ---- Positions ---- */

source_position map_position_of(const source_map *map, uint32_t address) {
    return (source_position){map_function_of(map, map_scope_at(map, address)),
                             line_at(map, address), false};
}

source_position map_position_of_call(const source_map *map, source_position inner) {
    return (source_position){map_host_of(map, inner.function),
                             map_scope(map, inner.function)->called, inner.is_statement};
}

/* Of the functions around `inner`, the one in whose text the line is, or 0. */
static uint32_t function_with_line(const source_map *map, uint32_t inner, map_line at) {
    uint32_t nearest = 0;
    ARRAY_EACH (scope, map->scopes)
        if (is_function(scope) && scope->declared.file == at.file &&
            scope->declared.line <= at.line && scope->declared.line > nearest)
            nearest = scope->declared.line;
    while (inner && (map_scope(map, inner)->declared.file != at.file ||
                     map_scope(map, inner)->declared.line != nearest))
        inner = map_host_of(map, inner);
    return inner;
}

/* An optimizer often starts a statement with an instruction that it counts for another line. */
source_position map_position_before(const source_map *map, uint32_t address) {
    source_position position = map_position_of(map, address);
    for (size_t after = COUNT_UP_TO(map->statements, address);
         after && map->statements.items[after - 1].start == address; after--) {
        map_line at = map->statements.items[after - 1].at;
        position.is_statement = position.at.file != 0;
        if (at.file == position.at.file && at.line == position.at.line)
            break;
        uint32_t function = function_with_line(map, position.function, at);
        if (function)
            return (source_position){function, at, true};
    }
    return position;
}

source_position map_position_now(const source_map *map, const pf_machine *machine) {
    source_position plain = map_position_before(map, machine_pc(machine));
    uint32_t wanted =
        map->stepped_to.time == machine_time(machine) ? map->stepped_to.position.function : 0;
    for (source_position outer = plain; wanted && outer.function;
         outer = map_position_of_call(map, outer))
        if (outer.function == wanted)
            return outer;
    return plain;
}

static source_line name_line(const source_map *map, map_line at) {
    return at.file ? (source_line){map->files.items[at.file - 1].name, at.line} : (source_line){0};
}

source_place map_place(const source_map *map, const pf_machine *machine, source_position position,
                       uint32_t address) {
    source_place place = {.at = name_line(map, position.at),
                          .is_inlined = map_host_of(map, position.function) != 0};
    if (position.function && map_scope(map, position.function)->name) {
        place.function = map_scope(map, position.function)->name;
        place.entry = map_scope(map, position.function)->entry;
    } else {
        pf_symbol before = place_symbol(machine, address);
        place.function = before.name;
        place.entry = before.address;
    }
    return place;
}

source_line source_line_at(const source_map *map, uint32_t address) {
    return name_line(map, line_at(map, address));
}

source_line source_line_now(const source_map *map, const pf_machine *machine) {
    return name_line(map, map_position_now(map, machine).at);
}

size_t source_places_at(const source_map *map, const pf_machine *machine, uint32_t address,
                        source_place places[SOURCE_MAX_PLACES]) {
    size_t count = 0;
    for (source_position position = map_position_of(map, address);;
         position = map_position_of_call(map, position)) {
        /* Of too long a chain, the last place is kept for the function that was really called. */
        count -= count == SOURCE_MAX_PLACES;
        places[count] = map_place(map, machine, position, address);
        if (!places[count++].is_inlined)
            return count;
    }
}

/* ---- Files and their lines ---- */

bool source_awaits_code(const source_map *map) {
    ARRAY_EACH (file, map->files)
        if (file->is_awaited)
            return true;
    return false;
}

/* A path that is read from its end, name by name, and goes on into the folder that it is from. */
typedef struct {
    const char *start, *end, *folder;
} path_reader;

static bool is_separator(char character) {
    return character == '/' || character == '\\' || character == ':';
}

/* Empty at the path's start. It follows "." and "..". */
static pf_bytes take_last_name(path_reader *path) {
    for (size_t skips = 0;;) {
        while (path->end > path->start && is_separator(path->end[-1]))
            path->end--;
        if (path->end <= path->start) {
            if (!path->folder)
                return (pf_bytes){0};
            *path = (path_reader){path->folder, strchr(path->folder, '\0'), NULL};
            continue;
        }
        const char *end = path->end;
        while (path->end > path->start && !is_separator(path->end[-1]))
            path->end--;
        size_t size = (size_t)(end - path->end);
        if (size <= 2 && strncmp(path->end, "..", size) == 0)
            skips += size - 1;
        else if (skips)
            skips--;
        else
            return (pf_bytes){(const uint8_t *)path->end, size};
    }
}

/*
 * Of two that share as many names, the better is one that contradicts none. Letter case is ignored,
 * as it is on the Amiga, the IIgs and most computers that build for them.
 */
size_t map_match_path(const source_file *file, const char *path) {
    bool is_absolute = is_separator(file->name[0]) || strchr(file->name, ':');
    path_reader known = {file->name, strchr(file->name, '\0'), is_absolute ? NULL : file->folder};
    path_reader given = {path, strchr(path, '\0'), NULL};
    for (size_t count = 0;; count++) {
        pf_bytes a = take_last_name(&known), b = take_last_name(&given);
        if (!a.size || a.size != b.size ||
            strncasecmp((const char *)a.data, (const char *)b.data, a.size) != 0)
            return count ? 2 * count + (!a.size || !b.size) : 0;
    }
}

bool map_find_file(const source_map *map, const char *path, uint32_t *file,
                   debug_failure *failure) {
    size_t best = 0;
    const source_file *rival = NULL;
    *file = 0;
    for (uint32_t i = 0; i < map->files.count; i++) {
        const source_file *known = &map->files.items[i];
        bool is_exact = strcmp(known->name, path) == 0;
        size_t score = is_exact ? SIZE_MAX / 2 : map_match_path(known, path);
        score = score ? 2 * score + !known->is_awaited : 0;
        if (score > best) {
            best = score;
            *file = i + 1;
            rival = NULL;
        } else if (score == best && score && !is_exact) {
            rival = known;
        }
    }
    if (rival)
        return debug_fail(failure, DEBUG_BAD_REQUEST,
                          "that could be the file %s or %s; give more of its path",
                          map->files.items[*file - 1].name, rival->name);
    if (*file)
        return true;
    if (map->files.count)
        return debug_fail(failure, DEBUG_BAD_REQUEST,
                          "none of the program's %zu source files is \"%s\"", map->files.count,
                          path);
    return debug_fail(failure, DEBUG_BAD_REQUEST, "the program has no line numbers: %s",
                      map->problem_count ? map->problems[0].message
                                         : "build it with debug information");
}

/* Assembly has no functions to go by, so each copy of a line that is repeated counts. */
static bool has_start_in(const source_map *map, const source_starts *found, uint32_t address) {
    uint32_t function = map_position_of(map, address).function;
    map_line at = {0};
    for (size_t i = 0; i < found->count; i++) {
        uint32_t known = found->addresses[i];
        if (known == address)
            return true;
        if (!function || !map_scope(map, function)->declared.line)
            continue;
        if (!at.file) {
            at = (map_line){map_scope(map, function)->declared.file, found->at.line};
            uint32_t own = function_with_line(map, function, at);
            function = own ? own : function;
        }
        for (uint32_t other = map_position_of(map, known).function; other;
             other = map_host_of(map, other))
            if (other == function)
                return true;
    }
    return false;
}

bool source_find_line(const source_map *map, const char *file, uint32_t line, source_starts *found,
                      debug_failure *failure) {
    map_line nearest = {.line = UINT32_MAX};
    if (!map_find_file(map, file, &nearest.file, failure))
        return false;
    if (map->files.items[nearest.file - 1].is_awaited)
        return debug_fail(failure, DEBUG_BAD_REQUEST, "the code of %s is not loaded yet", file);
    ARRAY_EACH (row, map->statements)
        if (row->at.file == nearest.file && row->at.line >= line && row->at.line < nearest.line)
            nearest.line = row->at.line;
    *found = (source_starts){.at = name_line(map, nearest)};
    ARRAY_EACH (row, map->statements)
        if (row->at.file == nearest.file && row->at.line == nearest.line &&
            found->count < SOURCE_MAX_ADDRESSES && !has_start_in(map, found, row->start))
            found->addresses[found->count++] = row->start;
    return found->count ||
           debug_fail(failure, DEBUG_BAD_REQUEST, "%s has no code at line %u or after it",
                      found->at.file, line);
}
