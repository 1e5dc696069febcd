/* The lines, constants and variables of a Merlin 32 listing. */
#include "debug/source/load.h"

#include "base/lines.h"
#include "formats/merlin.h"

#include <string.h>
#include <sys/param.h>

/* Several segments can use one name, so the offset is the one that most of the labels agree on. */
static bool find_offset(pf_bytes listing, const pf_machine *machine, uint32_t *offset) {
    enum { MOST_LABELS = 32 };
    uint32_t offsets[MOST_LABELS];
    size_t tried = 0, count = 0, most_votes = 0;
    for (merlin_row row; tried < MOST_LABELS && merlin_listing_take_row(&listing, &row);) {
        char name[SYMBOLS_MAX_NAME + 1] = "";
        if (!row.label.size || row.label.size >= sizeof name)
            continue;
        memcpy(name, row.label.data, row.label.size);
        bool is_found = pf_machine_find_symbol(machine, name, &offsets[count], NULL);
        tried += is_found || !row.may_be_local;
        if (is_found)
            offsets[count++] -= row.address;
    }
    for (size_t i = 0; i < count; i++) {
        size_t votes = 0;
        for (size_t j = 0; j < count; j++)
            votes += offsets[j] == offsets[i];
        if (votes > most_votes) {
            most_votes = votes;
            *offset = offsets[i];
        }
    }
    return 2 * most_votes > tried;
}

typedef struct {
    source_map *map;
    uint32_t scope;
} segment;

static void add_constant(void *context, pf_bytes name, uint32_t value) {
    const segment *in = context;
    map_add_constant(in->map, name, (int32_t)value, in->scope);
}

/* A label, and the data of one kind that follows it. */
static void add_data(const segment *in, merlin_row data) {
    if (data.label.size && data.item_size && data.size >= data.item_size)
        map_add_data(in->map, data.label, data.address, data.item_size, data.size / data.item_size,
                     in->scope);
}

static void add_variables(const segment *in, pf_bytes listing, uint32_t offset) {
    merlin_row data = {0};
    for (merlin_row row; merlin_listing_take_row(&listing, &row);) {
        row.address += offset;
        if (row.label.size || (row.size && data.size && row.item_size != data.item_size)) {
            add_data(in, data);
            data = row;
        } else if (row.size) {
            data.item_size = row.item_size;
            data.size += row.size;
        }
    }
    add_data(in, data);
}

/* Each segment is a scope, since two can give one name different values. */
static void add_names(source_map *map, pf_bytes listing, uint32_t offset, scope_range code) {
    segment in = {map, code.scope = map_add_scope(map, (source_scope){.kind = SCOPE_UNIT})};
    map_add_range(map, code);
    add_variables(&in, listing, offset);
    if (!merlin_listing_read_constants(listing, offset, add_constant, &in))
        map_complain(map, "there was no memory for a listing's constants");
}

void source_read_merlin(source_map *map, pf_bytes listing, const pf_machine *machine) {
    uint32_t offset = 0;
    map->is_awaiting = !find_offset(listing, machine, &offset);
    source_row line = {.is_statement = true};
    pf_bytes file = {0};
    scope_range code = {.start = UINT32_MAX};
    pf_bytes rest = listing;
    for (merlin_row row; merlin_listing_take_row(&rest, &row);) {
        if (!row.size || !row.file.size)
            continue;
        bool is_same_file =
            row.file.size == file.size && !memcmp(row.file.data, file.data, file.size);
        /* A macro's instructions are each listed with the line that called it. */
        if (!is_same_file || row.line != line.at.line || row.address + offset != line.end) {
            map_add_row(map, line);
            file = row.file;
            line.start = row.address + offset;
            line.at.line = row.line;
            if (!is_same_file)
                line.at.file = map_add_file(map, file, (pf_bytes){0});
        }
        line.end = row.address + offset + row.size;
        code.start = MIN(code.start, line.start);
        code.end = MAX(code.end, line.end);
    }
    map_add_row(map, line);
    if (!map->is_awaiting)
        add_names(map, listing, offset, code);
    map->is_awaiting = false;
}
