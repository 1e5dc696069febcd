/* The lines, procedures, variables and constants of ld65's debug file. */
#include "debug/source/load.h"

#include "formats/ld65_debug.h"

/* A macro's own lines are left out, so that its code counts for the line that called it. */
static void add_lines(source_map *map, const ld65_debug *debug) {
    size_t file_count = debug->tables[LD65_FILE].count;
    uint32_t *files = map_allocate(map, (file_count + 1) * sizeof *files);
    ARRAY_EACH (line, debug->tables[LD65_LINE]) {
        if (!files || line->file >= file_count || line->type == LD65_MACRO_LINE)
            continue;
        source_row row = {.is_statement = true, .covers = line->type == LD65_C_LINE};
        for (pf_bytes spans = line->spans;
             ld65_debug_take_span(debug, &spans, &row.start, &row.end);) {
            if (!files[line->file] && map->files.count < MAP_MAX_FILES)
                files[line->file] = map_add_file(
                    map, debug->tables[LD65_FILE].items[line->file].name, (pf_bytes){0});
            row.at = (map_line){files[line->file], line->line};
            map_add_row(map, row);
        }
    }
}

/* A procedure's spans also hold the data that it put in other segments. */
static uint32_t add_procedure(source_map *map, const ld65_debug *debug, const ld65_record *scope,
                              uint32_t parent) {
    const ld65_record *label = ld65_debug_find(debug, LD65_SYMBOL, scope->symbol);
    source_scope added = {SCOPE_FUNCTION, parent, map_keep_name(map, scope->name),
                          .entry = label->value};
    scope_range range = {.scope = map_add_scope(map, added)};
    for (pf_bytes spans = scope->spans;
         ld65_debug_take_span(debug, &spans, &range.start, &range.end);)
        if (range.start == label->value)
            map_add_range(map, range);
    return range.scope;
}

static void add_symbol(source_map *map, const ld65_debug *debug, const ld65_record *name,
                       uint32_t scope) {
    bool is_one_number = name->size <= sizeof(uint32_t);
    if (name->type == LD65_EQUATE)
        map_add_constant(map, name->name, name->value, scope);
    else if (ld65_debug_is_variable(debug, name))
        map_add_data(map, name->name, name->value, is_one_number ? name->size : 1,
                     is_one_number ? 1 : name->size, scope);
}

static void add_scopes_and_symbols(source_map *map, const ld65_debug *debug) {
    size_t count = debug->tables[LD65_SCOPE].count;
    uint32_t *scopes = map_allocate(map, (count + 1) * sizeof *scopes);
    if (!scopes)
        return;
    for (size_t i = 0; i < count; i++) {
        const ld65_record *scope = &debug->tables[LD65_SCOPE].items[i];
        uint32_t parent = scope->parent < i ? scopes[scope->parent] : 0;
        if (ld65_debug_is_procedure(debug, scope))
            scopes[i] = add_procedure(map, debug, scope, parent);
        else if (scope->parent < i)
            scopes[i] = map_add_scope(
                map, (source_scope){SCOPE_BLOCK, parent, .name = map_keep_name(map, scope->name)});
    }
    ARRAY_EACH (name, debug->tables[LD65_SYMBOL])
        if (name->scope < count)
            add_symbol(map, debug, name, scopes[name->scope]);
}

void source_read_ld65(source_map *map, pf_bytes file) {
    ld65_debug debug;
    pf_error error;
    if (!ld65_debug_open(&debug, file, &error))
        map_complain(map, "%s", error.message);
    add_lines(map, &debug);
    add_scopes_and_symbols(map, &debug);
    ld65_debug_close(&debug);
}
