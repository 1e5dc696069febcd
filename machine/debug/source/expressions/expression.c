#include "debug/source/expressions/evaluator.h"

#include "base/sizes.h"

bool evaluator_start(evaluator *self, const source_map *map, pf_machine *machine, size_t frame,
                     debug_failure *failure) {
    stack_frame frames[STACK_MAX_FRAMES];
    size_t count =
        stack_read(map, machine, frames, frame < STACK_MAX_FRAMES ? frame + 1 : STACK_MAX_FRAMES);
    *self = (evaluator){map, machine, frames[count - 1], frame, .failure = failure};
    return frame < count ||
           debug_fail(failure, DEBUG_BAD_REQUEST, "the stack has only frames 0 to %zu", count - 1);
}

bool evaluator_run(evaluator *self, const char *text, source_value *value) {
    term room[EXPRESSION_MAX_LENGTH];
    *value = evaluator_value_of(self, evaluator_parse(self, text, room));
    return !self->has_failed;
}

bool expression_describe(const source_map *map, pf_machine *machine, const char *text, size_t frame,
                         value_description *description, debug_failure *failure) {
    evaluator self;
    source_value value;
    if (!evaluator_start(&self, map, machine, frame, failure) ||
        !evaluator_run(&self, text, &value))
        return false;
    value_describe(machine, &value, description);
    return true;
}

bool expression_check(const source_map *map, pf_machine *machine, const char *text,
                      uint32_t address, debug_failure *failure) {
    stack_frame frame = {.address = address,
                         .looked_up = address,
                         .scope = map_position_before(map, address).function};
    evaluator self = {map, machine, frame, .is_dry = true, .failure = failure};
    source_value value;
    if (evaluator_run(&self, text, &value))
        evaluator_number(&self, value);
    return !self.has_failed;
}

bool expression_locate(const source_map *map, pf_machine *machine, const char *text,
                       uint32_t *address, uint32_t *size, debug_failure *failure) {
    evaluator self;
    source_value value;
    if (!evaluator_start(&self, map, machine, 0, failure) || !evaluator_run(&self, text, &value))
        return false;
    /* A chip's register has an address too, though its value is held. */
    bool is_place = value.is_in_memory || value.address;
    if (!is_place && evaluator_find_variable(&self, text) &&
        !evaluator_find_variable(&self, text)->is_constant)
        evaluator_address_of(&self, value);
    int64_t number = is_place ? value.address : evaluator_number(&self, value).integer;
    if (number < 0 || number >= ADDRESS_SPACE)
        evaluator_fail(&self, "it comes to %lld, which is outside the address space",
                       (long long)number);
    *address = (uint32_t)number;
    *size = !is_place    ? 0
            : value.bits ? (value.bit_offset + value.bits + 7U) / 8
                         : type_size(value.type);
    return !self.has_failed;
}
