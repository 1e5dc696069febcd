#include "debug/source/variables.h"

#include "debug/source/expressions/evaluator.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST = EXPRESSION_MAX_LENGTH + 2 * EVALUATOR_NAME_SIZE };

typedef struct {
    evaluator evaluator;
    const variables_query *query;
    size_t total;
} lister;

/* Counts one more, and says whether it is on the page. */
static bool is_wanted(lister *self) {
    size_t index = self->total++;
    return index >= self->query->start && index - self->query->start < self->query->count;
}

static void show(lister *self, const char *name, const char *expression, source_value value) {
    value_description description;
    value_describe(self->evaluator.machine, &value, &description);
    self->query->visit(self->query->context, name, expression, &description);
}

/* One that another of its name hides is reached through its address. */
static void show_variable(lister *self, const source_variable *variable) {
    evaluator *scope = &self->evaluator;
    if (variable->is_constant || !is_wanted(self))
        return;
    source_value value = value_of_variable(scope->map, scope->machine, &scope->frame, variable);
    char expression[LONGEST], type[EVALUATOR_NAME_SIZE];
    snprintf(expression, sizeof expression, "%s", variable->name);
    type_name(value.type, type, sizeof type);
    if (value.is_in_memory && evaluator_find_variable(scope, variable->name) != variable)
        snprintf(expression, sizeof expression, "*(%s *)$%X", type, value.address);
    show(self, variable->name, expression, value);
}

static void list_scope(lister *self, uint32_t scope) {
    const source_map *map = self->evaluator.map;
    if (scope != self->evaluator.frame.scope)
        list_scope(self, map_scope(map, scope)->parent);
    for (size_t i = evaluator_first_variable(&self->evaluator, scope);
         i < map->variables.count && map->variables.items[i].scope == scope; i++)
        show_variable(self, &map->variables.items[i]);
}

static void list_globals(lister *self) {
    const source_map *map = self->evaluator.map;
    ARRAY_EACH (variable, map->variables)
        if (variable->location &&
            (!variable->scope || map_scope(map, variable->scope)->kind == SCOPE_UNIT))
            show_variable(self, variable);
}

/* The members of an anonymous member are listed in its place, as C names them. */
static void list_members(lister *self, source_value whole, const char *start, int *budget) {
    const source_type *type = type_resolve(whole.type);
    for (uint32_t i = 0; type->kind == TYPE_RECORD && i < type->count; i++) {
        const source_member *member = &type->members[i];
        if (!member->name && --*budget > 0) {
            list_members(self, value_member(whole, member), start, budget);
        } else if (member->name && is_wanted(self)) {
            char expression[LONGEST];
            snprintf(expression, sizeof expression, "%s%s", start, member->name);
            show(self, member->name, expression, value_member(whole, member));
        }
    }
}

static void list_elements(lister *self, source_value whole, const char *start) {
    const variables_query *query = self->query;
    self->total = type_resolve(whole.type)->count;
    for (size_t i = query->start; i < self->total && i - query->start < query->count; i++) {
        char name[32], expression[LONGEST];
        snprintf(name, sizeof name, "[%zu]", i);
        snprintf(expression, sizeof expression, "%s%s", start, name);
        show(self, name, expression, value_element(whole, (int64_t)i));
    }
}

static void list_parts(lister *self, source_value whole) {
    const char *text = self->query->expression;
    const source_type *type = type_resolve(whole.type);
    bool is_pointer = type->kind == TYPE_POINTER;
    if (!value_count_parts(self->evaluator.machine, &whole))
        return;
    if (is_pointer)
        whole = evaluator_follow(&self->evaluator, whole);
    bool is_record = type_resolve(whole.type)->kind == TYPE_RECORD;
    bool needs_brackets = strpbrk(text, " (*&+?");
    char start[EXPRESSION_MAX_LENGTH + 8];
    snprintf(start, sizeof start, "%s%s%s%s%s", is_pointer && !is_record ? "*" : "",
             needs_brackets ? "(" : "", text, needs_brackets ? ")" : "",
             !is_record   ? ""
             : is_pointer ? "->"
                          : ".");
    if (is_record)
        list_members(self, whole, start, &(int){256});
    else if (!is_pointer)
        list_elements(self, whole, start);
    else if (is_wanted(self))
        show(self, start, start, whole);
}

bool variables_list(const source_map *map, pf_machine *machine, const variables_query *query,
                    size_t *total, debug_failure *failure) {
    lister self = {.query = query};
    source_value whole;
    if (!evaluator_start(&self.evaluator, map, machine, query->frame, failure) ||
        (query->expression && !evaluator_run(&self.evaluator, query->expression, &whole)))
        return false;
    if (query->expression)
        list_parts(&self, whole);
    else if (query->wants_globals)
        list_globals(&self);
    else if (self.evaluator.frame.scope && evaluator_scope(&self.evaluator))
        list_scope(&self, evaluator_scope(&self.evaluator));
    *total = self.total;
    return !self.evaluator.has_failed;
}
