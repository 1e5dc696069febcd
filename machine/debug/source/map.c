/* Fills a map, and puts it in order. */
#include "debug/source/map.h"

#include "base/sizes.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* An array may take twice its items' size, and an allocation has its overhead. */
static bool has_room(source_map *map, size_t size) {
    enum { OVERHEAD = 32 };
    map->is_full |= size > MAP_MAX_BYTES || map->bytes + size > MAP_MAX_BYTES;
    map->bytes += map->is_full ? 0 : size + OVERHEAD;
    return !map->is_full;
}

#define ADD(map, array, item)                                                                      \
    ((map)->is_full = !has_room(map, sizeof(item)) || !ARRAY_ADD((map)->array, item))

void *map_allocate(source_map *map, size_t size) {
    void *bytes = has_room(map, size) ? arena_allocate(&map->pool, size) : NULL;
    map->is_full = !bytes;
    return bytes ? memset(bytes, 0, size) : NULL;
}

static const char *keep(source_map *map, const char *text) {
    size_t size = strlen(text) + 1;
    char *kept = size > 1 ? map_allocate(map, size) : NULL;
    return kept ? memcpy(kept, text, size) : NULL;
}

const char *map_keep_name(source_map *map, pf_bytes name) {
    char text[256];
    utf8_from_guest(text, sizeof text, name);
    return keep(map, text);
}

uint32_t map_add_file(source_map *map, pf_bytes name, pf_bytes folder) {
    char path[MAP_NAME_SIZE], from[MAP_NAME_SIZE];
    utf8_from_guest(path, sizeof path, name);
    utf8_from_guest(from, sizeof from, folder);
    for (size_t i = map->files.count; i > 0; i--) {
        source_file *known = &map->files.items[i - 1];
        if (strcmp(known->name, path) == 0 &&
            (path[0] == '/' || strcmp(known->folder ? known->folder : "", from) == 0)) {
            known->is_awaited &= map->is_awaiting;
            return (uint32_t)i;
        }
    }
    if (map->files.count == MAP_MAX_FILES)
        return 0;
    source_file file = {keep(map, path), keep(map, from), map->is_awaiting};
    return !file.name || ADD(map, files, file) ? 0 : (uint32_t)map->files.count;
}

void map_add_row(source_map *map, source_row row) {
    if (map->is_awaiting || !row.at.file || !row.at.line || row.start > row.end ||
        row.end > ADDRESS_SPACE)
        return;
    row.order = (uint32_t)map->rows.count;
    (void)ADD(map, rows, row);
}

uint32_t map_add_scope(source_map *map, source_scope scope) {
    return ADD(map, scopes, scope) ? 0 : (uint32_t)map->scopes.count;
}

void map_add_range(source_map *map, scope_range range) {
    if (range.scope && range.start < range.end)
        (void)ADD(map, ranges, range);
}

void map_add_rule(source_map *map, const unwind_rule *rule) {
    (void)ADD(map, rules, *rule);
}

void map_add_variable(source_map *map, source_variable variable) {
    variable.order = (uint32_t)map->variables.count;
    if (variable.name)
        (void)ADD(map, variables, variable);
}

void map_add_constant(source_map *map, pf_bytes name, int64_t value, uint32_t scope) {
    static const source_type type = {TYPE_INTEGER, "constant", 4, .is_signed = true};
    map_add_variable(map, (source_variable){map_keep_name(map, name), &type,
                                            map_fixed_location(map, value, true), scope,
                                            .is_constant = true});
}

void map_add_data(source_map *map, pf_bytes name, uint32_t address, uint32_t item_size,
                  uint32_t count, uint32_t scope) {
    static const source_type numbers[] = {{TYPE_INTEGER, "byte", .size = 1},
                                          {TYPE_INTEGER, "word", .size = 2},
                                          {TYPE_INTEGER, "far address", .size = 3},
                                          {TYPE_INTEGER, "dword", .size = 4}};
    const source_type *item = &numbers[item_size - 1];
    source_type *array = count > 1 ? map_allocate(map, sizeof *array) : NULL;
    if (array)
        *array = (source_type){TYPE_ARRAY, .target = item, .count = count};
    map_add_variable(map,
                     (source_variable){map_keep_name(map, name), array ? array : item,
                                       map_fixed_location(map, address, false), .scope = scope});
}

void map_add_named_type(source_map *map, const source_type *type) {
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    map->is_full = !has_room(map, sizeof(void *)) || !ARRAY_ADD(map->named_types, type);
}

const source_location *map_fixed_location(source_map *map, int64_t number, bool is_value) {
    struct {
        source_location location;
        location_step steps[2];
    } *made = map_allocate(map, sizeof *made);
    if (!made)
        return NULL;
    made->steps[0] = (location_step){LOCATION_NUMBER, .number = number};
    made->steps[1] = (location_step){.action = LOCATION_IS_VALUE};
    made->location = (source_location){0, UINT32_MAX, made->steps, 1U + is_value, NULL};
    return &made->location;
}

void map_complain(source_map *map, const char *format, ...) {
    char text[sizeof map->problems->message];
    if (map->is_awaiting)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text[utf8_valid_length(text)] = '\0';
    for (size_t i = 0; i < map->problem_count; i++)
        if (strcmp(map->problems[i].message, text) == 0)
            return;
    if (map->problem_count < MAP_MAX_PROBLEMS)
        memcpy(map->problems[map->problem_count++].message, text, sizeof text);
}

/* ---- Finishing ---- */

static int order_of(uint32_t first, uint32_t second) {
    return (first > second) - (first < second);
}

static int compare_rows(const void *first, const void *second) {
    const source_row *a = first, *b = second;
    if (a->start != b->start)
        return order_of(a->start, b->start);
    return a->covers != b->covers ? b->covers - a->covers : order_of(a->order, b->order);
}

/* Of those that start together the outer comes first, since a parent is added before its child. */
static int compare_ranges(const void *first, const void *second) {
    const scope_range *a = first, *b = second;
    return a->start != b->start ? order_of(a->start, b->start) : order_of(a->scope, b->scope);
}

static int compare_rules(const void *first, const void *second) {
    return order_of(((const unwind_rule *)first)->start, ((const unwind_rule *)second)->start);
}

static int compare_variables(const void *first, const void *second) {
    const source_variable *a = first, *b = second;
    return a->scope != b->scope ? order_of(a->scope, b->scope) : order_of(a->order, b->order);
}

#define SORT(array, compare)                                                                       \
    ((array).count ? qsort((array).items, (array).count, sizeof *(array).items, compare) : (void)0)

static void separate_rows(source_map *map) {
    source_row *rows = map->rows.items;
    size_t kept = 0;
    for (size_t i = 0; i < map->rows.count; i++) {
        source_row row = rows[i];
        source_row *last = kept ? &rows[kept - 1] : NULL;
        if (last && last->covers && row.start < last->end)
            continue;
        if (row.is_statement)
            ARRAY_ADD(map->statements, row);
        if (row.start == row.end)
            continue;
        if (last && last->end > row.start)
            last->end = row.start;
        if (last && last->start == last->end)
            kept--;
        rows[kept++] = row;
    }
    map->rows.count = kept;
}

/* Cuts the nested ranges into pieces, each of which belongs to the innermost that covers it. */
static void flatten_ranges(source_map *map) {
    ARRAY_OF(scope_range) open = {0};
    scope_range *nested = map->ranges.items;
    size_t count = map->ranges.count;
    memset(&map->ranges, 0, sizeof map->ranges);
    uint32_t done = 0;
    for (size_t i = 0; i <= count; i++) {
        uint32_t next = i < count ? nested[i].start : UINT32_MAX;
        while (open.count && done < next) {
            scope_range inner = open.items[open.count - 1];
            uint32_t end = inner.end < next ? inner.end : next;
            if (done < end) {
                ARRAY_ADD(map->ranges, (scope_range){done, end, inner.scope});
                done = end;
            }
            open.count -= inner.end <= next;
        }
        done = next;
        if (i < count)
            ARRAY_ADD(open, nested[i]);
    }
    map->is_full |= open.is_incomplete || map->ranges.is_incomplete;
    free(open.items);
    free(nested);
}

void map_finish(source_map *map) {
    SORT(map->rows, compare_rows);
    SORT(map->ranges, compare_ranges);
    SORT(map->rules, compare_rules);
    SORT(map->variables, compare_variables);
    separate_rows(map);
    flatten_ranges(map);
    if (map->is_postponed)
        map_complain(map, "there is no memory free to read the debug information; try again later");
    if (map->is_full || map->statements.is_incomplete)
        map_complain(map, "the debug information needs over %d MiB, so a part was left out",
                     MAP_MAX_BYTES / MIB);
}

void map_clear(source_map *map) {
    free(map->files.items);
    free(map->rows.items);
    free(map->statements.items);
    free(map->scopes.items);
    free(map->ranges.items);
    free(map->rules.items);
    free(map->variables.items);
    free(map->named_types.items);
    arena_free(&map->pool);
    *map = (source_map){0};
}
