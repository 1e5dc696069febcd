#include "debug/source/expressions/conditions.h"

#include "runtime/machine.h"

#include <string.h>

void conditions_start(conditions *self, const source_map *map, source_map_loader *reload,
                      pf_machine *machine) {
    self->reader.map = map;
    self->reader.machine = machine;
    self->reader.frame_index = 0;
    self->reader.is_dry = false;
    self->reload = reload;
    self->symbol_count = machine->symbols.count;
    self->count = self->term_count = 0;
}

/* A program that has been loaded meanwhile gives names new meanings. */
static bool has_new_code(const conditions *self) {
    return self->symbol_count != self->reader.machine->symbols.count;
}

static bool is_fixed(const source_variable *variable) {
    const source_location *location = variable->location;
    return location && !location->next && location->count &&
           location->steps->action == LOCATION_NUMBER &&
           (location->count == 1 ||
            (location->count == 2 && location->steps[1].action == LOCATION_IS_VALUE));
}

static const parsed_condition *parse(conditions *self, parsed_condition wanted) {
    if (self->count == CONDITIONS_KEPT ||
        self->term_count + strnlen(wanted.text, EXPRESSION_MAX_LENGTH) > CONDITIONS_TERMS)
        self->count = self->term_count = 0;
    term *first = self->terms + self->term_count;
    wanted.whole = evaluator_parse(&self->reader, wanted.text, first);
    if (self->reader.has_failed)
        return NULL;
    for (const term *part = first; part <= wanted.whole; part++, self->term_count++)
        wanted.needs_frame |= part->kind == TERM_VARIABLE && !is_fixed(part->variable);
    self->parsed[self->count] = wanted;
    return &self->parsed[self->count++];
}

/* Readies the evaluator for where the CPU stands. NULL on failure. */
static const parsed_condition *find(conditions *self, const char *text, debug_failure *failure) {
    evaluator *reader = &self->reader;
    reader->failure = failure;
    reader->has_failed = false;
    reader->type_count = 0;
    reader->frame.looked_up = machine_pc(reader->machine);
    reader->frame.scope = map_position_now(reader->map, reader->machine).function;
    parsed_condition wanted = {text, reader->frame.scope,
                               .scope = map_scope_at(reader->map, reader->frame.looked_up)};
    for (const parsed_condition *known = self->parsed; known < self->parsed + self->count; known++)
        if (known->text == text && known->function == wanted.function &&
            known->scope == wanted.scope)
            return known;
    return parse(self, wanted);
}

static bool is_true(conditions *self, const char *text, debug_failure *failure) {
    evaluator *reader = &self->reader;
    const parsed_condition *condition = find(self, text, failure);
    if (condition && condition->needs_frame)
        stack_read(reader->map, reader->machine, &reader->frame, 1);
    return condition && evaluator_is_true(reader, condition->whole);
}

bool conditions_test(conditions *self, const char *text, bool *holds, debug_failure *failure) {
    pf_machine *machine = self->reader.machine;
    if (has_new_code(self))
        conditions_start(self, self->reload ? self->reload(machine) : self->reader.map,
                         self->reload, machine);
    self->reader.do_chips_lag = false;
    *holds = is_true(self, text, failure);
    return !self->reader.has_failed;
}

bool conditions_rule_out(conditions *self, const char *text) {
    debug_failure failure;
    self->reader.do_chips_lag = true;
    return !has_new_code(self) && !is_true(self, text, &failure) && !self->reader.has_failed;
}
