#include "formats/merlin.h"

#include "base/array.h"
#include "base/error.h"
#include "base/lines.h"
#include "formats/merlin_operand.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { FILE_COLUMN = 1, TYPE_COLUMN, SIZE_COLUMN = 5, ADDRESS_COLUMN, COLUMNS };

typedef struct {
    pf_bytes type, label, opcode, operand, source;
    uint32_t address, size;
} row;

static bool is_word(pf_bytes word, const char *text) {
    return lines_skip(&word, text) && word.size == 0;
}

/* An address has a slash after its bank. */
static bool parse_number(pf_bytes word, uint32_t base, uint32_t *value) {
    *value = 0;
    for (size_t i = 0; i < word.size; i++) {
        if (word.data[i] == '/')
            continue;
        uint32_t digit = lines_digit_value(word.data[i]);
        if (digit >= 16)
            return false;
        *value = *value * base + digit;
    }
    return word.size > 0;
}

static bool parse(pf_bytes line, row *found) {
    pf_bytes columns[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        pf_bytes column = lines_take_until(&line, "|");
        columns[i] = lines_take_word(&column);
        if (i == FILE_COLUMN)
            found->source = column;
        lines_skip(&line, "|");
    }
    lines_skip(&line, " ");
    found->type = columns[TYPE_COLUMN];
    found->label = lines_take_until(&line, " \t");
    found->opcode = lines_take_word(&line);
    found->operand = lines_take_word(&line);
    return parse_number(columns[SIZE_COLUMN], 10, &found->size) &&
           parse_number(columns[ADDRESS_COLUMN], 16, &found->address);
}

/* Local labels start with a colon and variables with a bracket, and macros' labels are renamed. */
static bool is_global(pf_bytes label) {
    return label.size && !strchr(":];*", label.data[0]) && !lines_skip(&label, "ozunid_");
}

static bool is_in_segment(row found) {
    static const char *const types[] = {"Code", "Data", "Empty", "Global", "Macro"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (is_word(found.type, types[i]))
            return true;
    return false;
}

static bool names_a_place(row found) {
    return is_global(found.label) && is_in_segment(found);
}

bool merlin_listing_match(pf_bytes file) {
    pf_bytes text = lines_without_mark(file);
    if (!lines_skip(&text, "------+"))
        return false;
    lines_take_line(&text);
    return is_word(lines_take_word(&text), "Line");
}

uint32_t merlin_listing_end(pf_bytes file) {
    uint32_t end = 0;
    for (row found; file.size;)
        if (parse(lines_take_line(&file), &found) && found.size && !is_word(found.type, "Dum"))
            end = found.address + found.size;
    return end;
}

static bool may_be_local(pf_bytes label) {
    return label.size > 1 && label.data[0] == '_' &&
           (islower(label.data[1]) || isdigit(label.data[1]));
}

static bool has_opcode(row found, const char *opcodes) {
    for (pf_bytes rest = lines_of(opcodes); rest.size;) {
        pf_bytes one = lines_take_word(&rest);
        if (one.size == found.opcode.size &&
            strncasecmp((const char *)one.data, (const char *)found.opcode.data, one.size) == 0)
            return true;
    }
    return false;
}

/* What is done with the labels that may be local. */
typedef ARRAY_OF(pf_bytes) label_list;
typedef struct {
    label_list branched_to, called;
} label_uses;

static label_uses find_uses(pf_bytes file) {
    label_uses uses = {0};
    for (row found; file.size;) {
        if (!parse(lines_take_line(&file), &found) || !may_be_local(found.operand))
            continue;
        if (has_opcode(found, "jsr jsl"))
            ARRAY_ADD(uses.called, found.operand);
        else if (has_opcode(found, "bcc bcs beq bge blt bmi bne bpl bra brl bvc bvs"))
            ARRAY_ADD(uses.branched_to, found.operand);
    }
    return uses;
}

static int compare_labels(const void *a, const void *b) {
    const pf_bytes *first = a, *second = b;
    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    return memcmp(first->data, second->data, first->size);
}

static void sort_labels(label_list *list) {
    if (list->count)
        qsort(list->items, list->count, sizeof(pf_bytes), compare_labels);
}

static bool is_among(const label_list *list, pf_bytes label) {
    return list->count && bsearch(&label, list->items, list->count, sizeof label, compare_labels);
}

/* Version 1.1 lists the local label ":loop" as "_loop", so only its use tells it from a routine. */
bool merlin_listing_read(symbols *table, pf_bytes file, uint32_t offset, pf_error *error) {
    label_uses uses = find_uses(file);
    sort_labels(&uses.branched_to);
    sort_labels(&uses.called);
    bool is_read = (!uses.branched_to.is_incomplete && !uses.called.is_incomplete) ||
                   error_out_of_memory(error);
    for (row found; is_read && file.size;)
        if (parse(lines_take_line(&file), &found) && names_a_place(found) &&
            (!is_among(&uses.branched_to, found.label) || is_among(&uses.called, found.label)))
            is_read = symbols_add(table, found.label, found.address + offset, error);
    free(uses.branched_to.items);
    free(uses.called.items);
    return is_read;
}

bool merlin_listing_parse_constant(pf_bytes line, pf_bytes *name, pf_bytes *operand) {
    row found;
    if (!parse(line, &found) || !is_word(found.type, "Equivalence"))
        return false;
    *name = found.label;
    *operand = found.operand;
    return true;
}

/* The name comes first, for compare_labels. */
typedef struct {
    pf_bytes name;
    uint32_t value;
} label_value;

typedef ARRAY_OF(label_value) label_values;

static bool find_label(const void *context, pf_bytes name, uint32_t *value) {
    const label_values *all = context;
    const label_value *found =
        all->count ? bsearch(&name, all->items, all->count, sizeof *found, compare_labels) : NULL;
    *value = found ? found->value : 0;
    return found;
}

bool merlin_listing_read_constants(pf_bytes file, uint32_t offset, merlin_constant_taker *take,
                                   void *context) {
    label_values labels = {0};
    row found;
    for (pf_bytes rest = file; rest.size;) {
        if (!parse(lines_take_line(&rest), &found) || !found.label.size)
            continue;
        bool is_dummy = is_word(found.type, "Dum");
        if (is_dummy || is_in_segment(found))
            ARRAY_ADD(labels, (label_value){found.label, found.address + (is_dummy ? 0 : offset)});
        if (is_dummy && is_global(found.label))
            take(context, found.label, found.address);
    }
    if (labels.count)
        qsort(labels.items, labels.count, sizeof *labels.items, compare_labels);
    for (pf_bytes name, operand; file.size;) {
        uint32_t value;
        if (merlin_listing_parse_constant(lines_take_line(&file), &name, &operand) &&
            is_global(name) &&
            merlin_operand_value(operand, (merlin_labels){find_label, &labels}, &value))
            take(context, name, value);
    }
    free(labels.items);
    return !labels.is_incomplete;
}

/* The file's name, which may have spaces in it, is followed by the line's number. */
static void parse_source(pf_bytes column, merlin_row *taken) {
    lines_take_blanks(&column);
    taken->file = (pf_bytes){column.data, 0};
    for (const uint8_t *end = column.data; column.size;) {
        pf_bytes word = lines_take_word(&column);
        if (word.size && parse_number(word, 10, &taken->line))
            taken->file.size = (size_t)(end - taken->file.data);
        end = column.data;
    }
}

/* Space of up to four bytes is taken to be one number. */
static uint32_t item_size_of(row found) {
    if (!is_word(found.type, "Data"))
        return 0;
    if (has_opcode(found, "ds"))
        return found.size && found.size <= 4 ? found.size : 1;
    return has_opcode(found, "da dw")  ? 2
           : has_opcode(found, "adr")  ? 3
           : has_opcode(found, "adrl") ? 4
                                       : 1;
}

bool merlin_listing_take_row(pf_bytes *file, merlin_row *taken) {
    for (row found; file->size;) {
        if (!parse(lines_take_line(file), &found) || is_word(found.type, "Dum"))
            continue;
        *taken = (merlin_row){.label = names_a_place(found) ? found.label : (pf_bytes){0},
                              .may_be_local = may_be_local(found.label),
                              .address = found.address,
                              .size = found.size,
                              .item_size = item_size_of(found)};
        parse_source(found.source, taken);
        return true;
    }
    return false;
}

bool merlin_table_match(pf_bytes file) {
    pf_bytes text = lines_without_mark(file);
    return lines_skip(&text, "Segment Name;Segment Line;File Name;File Line;Address;Name;Type;");
}

bool merlin_table_read(symbols *table, pf_bytes file, const char *segment, uint32_t offset,
                       pf_error *error) {
    enum { SEGMENT, ADDRESS = 4, LABEL, TYPE, FIELDS };
    while (file.size) {
        pf_bytes line = lines_take_line(&file);
        pf_bytes fields[FIELDS];
        for (size_t i = 0; i < FIELDS; i++) {
            fields[i] = lines_take_until(&line, ";");
            lines_skip(&line, ";");
        }
        row found = {.type = fields[TYPE], .label = fields[LABEL]};
        if ((!segment || is_word(fields[SEGMENT], segment)) &&
            parse_number(fields[ADDRESS], 16, &found.address) && names_a_place(found) &&
            !symbols_add(table, found.label, found.address + offset, error))
            return false;
    }
    return true;
}
