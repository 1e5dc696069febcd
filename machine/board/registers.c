#include "board/registers.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

pf_name registers_name(const char *pattern, unsigned number) {
    pf_name name;
    snprintf(name.text, sizeof name.text, "%s", pattern);
    for (char *digit; (digit = strrchr(name.text, '#')); number /= 10)
        *digit = (char)('0' + number % 10);
    return name;
}

static unsigned count_of(const register_row *row) {
    return row->count ? row->count : 1;
}

pf_name registers_name_at(const register_row *rows, uint32_t address) {
    for (const register_row *row = rows; row && row->name; row++)
        for (unsigned i = 0; i < count_of(row); i++)
            if (row->address + i * row->stride == address)
                return registers_name(row->name, row->first_number + i);
    return (pf_name){""};
}

bool registers_find(const register_row *rows, const char *name, uint32_t *address) {
    for (const register_row *row = rows; row && row->name; row++) {
        for (unsigned i = 0; i < count_of(row); i++) {
            *address = row->address + i * row->stride;
            if (strcasecmp(registers_name(row->name, row->first_number + i).text, name) == 0)
                return true;
        }
    }
    return false;
}

void registers_add(register_list *list, uint32_t address, uint32_t value, uint8_t size) {
    pf_name name = registers_name_at(list->rows, address);
    if (size == sizeof(uint32_t))
        name.text[strlen(name.text) - 1] = '\0';
    list->items[list->count++] = (pf_register){name, list->group, address, value, size};
}
