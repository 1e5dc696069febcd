/* What the names in an expression stand for. */
#include "debug/source/expressions/evaluator.h"

#include "runtime/machine.h"

#include <string.h>
#include <strings.h>

const source_type type_int = {TYPE_INTEGER, "int", 4, .is_signed = true};
const source_type type_long_long = {TYPE_INTEGER, "long long", 8, .is_signed = true};
const source_type type_double = {TYPE_FLOAT, "double", .size = 8};
const source_type type_label = {TYPE_POINTER, "label", .size = 4};

/* For a program whose debug information lacks them. The sizes are those of GCC for the 68000. */
static const source_type plain_types[] = {
    {TYPE_INTEGER, "unsigned char", .size = 1},
    {TYPE_INTEGER, "unsigned short", .size = 2},
    {TYPE_INTEGER, "unsigned long", .size = 4},
    {TYPE_INTEGER, "unsigned int", .size = 4},
    {TYPE_INTEGER, "unsigned", .size = 4},
    {TYPE_CHARACTER, "char", 1, .is_signed = true},
    {TYPE_INTEGER, "signed char", 1, .is_signed = true},
    {TYPE_INTEGER, "short", 2, .is_signed = true},
    {TYPE_INTEGER, "int", 4, .is_signed = true},
    {TYPE_INTEGER, "long", 4, .is_signed = true},
    {TYPE_INTEGER, "long long", 8, .is_signed = true},
    {TYPE_INTEGER, "uint8_t", .size = 1},
    {TYPE_INTEGER, "uint16_t", .size = 2},
    {TYPE_INTEGER, "uint32_t", .size = 4},
    {TYPE_INTEGER, "int8_t", 1, .is_signed = true},
    {TYPE_INTEGER, "int16_t", 2, .is_signed = true},
    {TYPE_INTEGER, "int32_t", 4, .is_signed = true},
    {TYPE_FLOAT, "float", .size = 4},
    {TYPE_FLOAT, "double", .size = 8},
    {TYPE_VOID, .name = "void"},
};

const source_type *type_unsigned(uint32_t size) {
    return &plain_types[size > 2 ? 2 : size / 2];
}

const source_type *evaluator_find_type(const evaluator *self, const char *name) {
    for (size_t i = 0; i < self->map->named_types.count; i++)
        if (strcmp(self->map->named_types.items[i]->name, name) == 0)
            return self->map->named_types.items[i];
    for (size_t i = 0; i < sizeof plain_types / sizeof *plain_types; i++)
        if (strcmp(plain_types[i].name, name) == 0)
            return &plain_types[i];
    return NULL;
}

uint32_t evaluator_scope(const evaluator *self) {
    uint32_t scope = map_scope_at(self->map, self->frame.looked_up);
    while (scope && map_function_of(self->map, scope) != self->frame.scope)
        scope = map_scope(self->map, scope)->parent;
    return scope;
}

size_t evaluator_first_variable(const evaluator *self, uint32_t scope) {
    size_t first = 0;
    for (size_t end = self->map->variables.count; first < end;) {
        size_t middle = (first + end) / 2;
        if (self->map->variables.items[middle].scope < scope)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static const source_variable *find_in(const evaluator *self, uint32_t scope, const char *name) {
    const source_variable *all = self->map->variables.items;
    for (size_t i = evaluator_first_variable(self, scope);
         i < self->map->variables.count && all[i].scope == scope; i++)
        if (strcmp(all[i].name, name) == 0)
            return &all[i];
    return NULL;
}

/* "draw::count" is a static variable of that function, or a label of that procedure or scope. */
static const source_variable *find_qualified(const source_map *map, const char *name,
                                             const char *colons) {
    size_t length = (size_t)(colons - name);
    ARRAY_EACH (variable, map->variables) {
        const char *owner = variable->scope ? map_scope(map, variable->scope)->name : NULL;
        const source_location *location = variable->location;
        if (owner && strncmp(owner, name, length) == 0 && !owner[length] &&
            strcmp(variable->name, colons + 2) == 0 && location && !location->next &&
            location->count && location->steps->action == LOCATION_NUMBER)
            return variable;
    }
    return NULL;
}

static global_name search_globals(const source_map *map, const pf_machine *machine,
                                  const char *name) {
    global_name found = {.symbol_count = machine->symbols.count};
    ARRAY_EACH (variable, map->variables)
        if ((!variable->scope || map_scope(map, variable->scope)->kind == SCOPE_UNIT) &&
            (!found.variable || !found.variable->location) && strcmp(variable->name, name) == 0)
            found.variable = variable;
    found.is_symbol = pf_machine_find_symbol(machine, name, &found.address, NULL);
    /* Another unit's constant is its own affair, and does not hide a label. */
    if (found.is_symbol && found.variable && found.variable->is_constant && found.variable->scope)
        found.variable = NULL;
    return found;
}

/* A copy from the history borrows the map, but may have other symbols. */
static global_name find_global(const evaluator *self, const char *name) {
    source_map *own = self->machine->source.map;
    size_t size = strlen(name) + 1;
    if (!own || own != self->map || size == 1 || size > sizeof own->recent->name)
        return search_globals(self->map, self->machine, name);
    for (const global_name *known = own->recent; known < own->recent + MAP_RECENT_NAMES; known++)
        if (known->symbol_count == self->machine->symbols.count && !strcmp(known->name, name))
            return *known;
    global_name *found = &own->recent[own->names_sought++ % MAP_RECENT_NAMES];
    *found = search_globals(own, self->machine, name);
    memcpy(found->name, name, size);
    return *found;
}

const source_variable *evaluator_find_variable(const evaluator *self, const char *name) {
    const source_map *map = self->map;
    if (strstr(name, "::"))
        return find_qualified(map, name, strstr(name, "::"));
    for (uint32_t scope = evaluator_scope(self); scope; scope = map_scope(map, scope)->parent) {
        const source_scope *around = map_scope(map, scope);
        const source_variable *found = find_in(self, scope, name);
        /* An inlined function does not see the variables of the one that it is in. */
        if (found &&
            (around->kind == SCOPE_UNIT || around->kind == SCOPE_FUNCTION ||
             map_function_of(map, scope) == self->frame.scope) &&
            (around->kind != SCOPE_FUNCTION || !map_host_of(map, self->frame.scope)))
            return found;
    }
    return find_global(self, name).variable;
}

/* A caller's frame has its own D0 to A7, as far as they can be recovered. */
static source_value register_in_frame(const evaluator *self, const pf_register *found) {
    const char *name = found->name.text;
    source_value value = value_of_integer(self->machine, type_unsigned(found->size), found->value);
    value.address = found->address;
    if (!self->frame_index || found->address)
        return value;
    if (strcmp(name, "PC") == 0)
        return value_of_integer(self->machine, value.type, self->frame.address);
    bool is_general = strchr("DA", name[0]) && name[1] >= '0' && name[1] <= '7' && !name[2];
    unsigned index = is_general ? (name[0] == 'A' ? 8U : 0U) + (unsigned)(name[1] - '0') : 0;
    return is_general && self->frame.known >> index & 1
               ? value_of_integer(self->machine, value.type, self->frame.registers[index])
               : (source_value){.type = value.type};
}

static size_t list_registers(const evaluator *self, term_kind kind, pf_register *all) {
    return (kind == TERM_CPU_REGISTER ? machine_cpu_registers : pf_machine_registers)(self->machine,
                                                                                      all);
}

static bool find_register_among(const evaluator *self, const char *name, term_kind kind,
                                term *found) {
    pf_register all[PF_MAX_REGISTERS];
    bool is_stack = strcasecmp(name, "sp") == 0;
    for (size_t i = 0, count = list_registers(self, kind, all); i < count; i++) {
        const char *known = all[i].name.text;
        if (is_stack ? !strcmp(known, "A7") || !strcmp(known, "S") : !strcasecmp(known, name)) {
            *found = (term){kind, .integer = (int64_t)i};
            return true;
        }
    }
    return false;
}

bool evaluator_find_register(const evaluator *self, const char *name, term *found) {
    return find_register_among(self, name, TERM_CPU_REGISTER, found) ||
           find_register_among(self, name, TERM_CHIP_REGISTER, found);
}

source_value evaluator_read_register(evaluator *self, const term *found) {
    if (found->kind == TERM_CHIP_REGISTER && self->do_chips_lag)
        return evaluator_fail(self, "the chips are behind the CPU");
    pf_register all[PF_MAX_REGISTERS];
    list_registers(self, found->kind, all);
    return register_in_frame(self, &all[found->integer]);
}

term evaluator_look_up(evaluator *self, const char *name) {
    const source_variable *variable = evaluator_find_variable(self, name);
    if (variable)
        return (term){TERM_VARIABLE, .variable = variable};
    global_name global = find_global(self, name);
    term found = {TERM_LABEL, .integer = global.address};
    if (global.is_symbol || evaluator_find_register(self, name, &found))
        return found;
    pf_error cause;
    pf_machine_find_symbol(self->machine, name, &global.address, &cause);
    evaluator_fail(
        self, "%s%s",
        self->map->variables.count ? "no variable here and no register has that name, and " : "",
        cause.message);
    return found;
}

void evaluator_copy_name(char name[EVALUATOR_NAME_SIZE], const char *text, size_t length) {
    length = length < EVALUATOR_NAME_SIZE ? length : EVALUATOR_NAME_SIZE - 1;
    memcpy(name, text, length);
    name[length] = '\0';
}
