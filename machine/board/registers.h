/* How a model names its registers, and lists what they hold. */
#ifndef BOARD_REGISTERS_H
#define BOARD_REGISTERS_H

#include "playfield.h"

/* One register, or a row of them whose numbers take the place of the '#'s in the name. */
typedef struct {
    const char *name;
    uint32_t address;
    uint8_t count, first_number;
    uint16_t stride;
} register_row;

/* `number` takes the place of any '#'s. */
pf_name registers_name(const char *pattern, unsigned number);

/* `rows` ends with a zeroed one, or is NULL. The name is empty if no register is there. */
pf_name registers_name_at(const register_row *rows, uint32_t address);
/* Case does not matter. */
bool registers_find(const register_row *rows, const char *name, uint32_t *address);

typedef struct {
    const register_row *rows; /* the model's, which name what is added by its address */
    pf_register *items;
    size_t count;
    const char *group;
} register_list;

/* One that the CPU reaches by its name. */
static inline void registers_add_internal(register_list *list, pf_name name, uint32_t value,
                                          uint8_t size) {
    list->items[list->count++] = (pf_register){name, list->group, 0, value, size};
}

/* One that the model's rows name. Of 4 bytes, it is a pointer, and drops its last letter. */
void registers_add(register_list *list, uint32_t address, uint32_t value, uint8_t size);

#endif
