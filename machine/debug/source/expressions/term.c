/* Finds the value of each kind of term. */
#include "debug/source/expressions/evaluator.h"

static source_value value_of_operand(evaluator *self, const term *part, size_t index) {
    return evaluator_value_of(self, part->operands[index]);
}

/* An operand that C would not evaluate must not fail for what memory holds. */
static source_value value_if_wanted(evaluator *self, const term *part, bool is_wanted) {
    bool was_dry = self->is_dry;
    self->is_dry |= !is_wanted;
    source_value value = evaluator_value_of(self, part);
    self->is_dry = was_dry;
    return value;
}

static source_number number_if_wanted(evaluator *self, const term *part, bool is_wanted);

static bool number_passes(arithmetic_operator test, source_number a, source_number b) {
    int64_t holds;
    if (test >= OPERATOR_BOTH)
        arithmetic_apply(test, a.real != 0, b.real != 0, &holds);
    else if (a.is_real || b.is_real)
        arithmetic_apply(test, (a.real > b.real) - (a.real < b.real), 0, &holds);
    else
        arithmetic_apply(test, a.integer, b.integer, &holds);
    return holds;
}

static bool is_test(const term *part) {
    return part->kind == TERM_INFIX && part->operation >= OPERATOR_LESS;
}

/* Nearly all of a condition is tests and constants, so those skip the making of typed values. */
bool evaluator_is_true(evaluator *self, const term *part) {
    if (!is_test(part))
        return evaluator_number(self, evaluator_value_of(self, part)).real != 0;
    source_number left = number_if_wanted(self, part->operands[0], true);
    bool is_decided = part->operation >= OPERATOR_BOTH &&
                      (left.real != 0) == (part->operation == OPERATOR_EITHER);
    source_number right = number_if_wanted(self, part->operands[1], !is_decided);
    return number_passes(part->operation, left, is_decided ? left : right);
}

static source_number number_if_wanted(evaluator *self, const term *part, bool is_wanted) {
    bool was_dry = self->is_dry;
    self->is_dry |= !is_wanted;
    source_number number = part->kind == TERM_INTEGER ? number_of(part->integer)
                           : is_test(part)            ? number_of(evaluator_is_true(self, part))
                                           : evaluator_number(self, evaluator_value_of(self, part));
    self->is_dry = was_dry;
    return number;
}

static source_value apply_infix(evaluator *self, const term *part) {
    if (is_test(part))
        return evaluator_integer(self, evaluator_is_true(self, part));
    source_value left = value_of_operand(self, part, 0);
    return evaluator_apply(self, part->operation, left, value_of_operand(self, part, 1));
}

static source_value choose(evaluator *self, const term *part) {
    bool holds = evaluator_is_true(self, part->operands[0]);
    source_value first = value_if_wanted(self, part->operands[1], holds);
    source_value second = value_if_wanted(self, part->operands[2], !holds);
    return holds ? first : second;
}

static source_value take_member(evaluator *self, const term *part) {
    char name[EVALUATOR_NAME_SIZE];
    evaluator_copy_name(name, part->member, part->length);
    return evaluator_member(self, value_of_operand(self, part, 0), name);
}

static source_value take_element(evaluator *self, const term *part) {
    source_value array = value_of_operand(self, part, 0);
    return evaluator_index(self, array, value_of_operand(self, part, 1));
}

static const source_type *type_of(evaluator *self, const term *part) {
    const source_type *type = part->type;
    for (uint32_t i = 0; i < part->stars; i++)
        type = evaluator_pointer_to(self, type);
    return type;
}

static source_value cast(evaluator *self, const term *part) {
    const source_type *type = type_of(self, part->operands[0]);
    return evaluator_cast(self, value_of_operand(self, part, 1), type);
}

source_value evaluator_value_of(evaluator *self, const term *part) {
    switch (part->kind) {
    case TERM_INTEGER: break;
    case TERM_REAL: return value_of_real(self->machine, &type_double, part->real);
    case TERM_LABEL: return value_of_integer(self->machine, &type_label, part->integer);
    case TERM_VARIABLE:
        return value_of_variable(self->map, self->machine, &self->frame, part->variable);
    case TERM_CPU_REGISTER:
    case TERM_CHIP_REGISTER: return evaluator_read_register(self, part);
    case TERM_MEMBER: return take_member(self, part);
    case TERM_INDEX: return take_element(self, part);
    case TERM_FOLLOW: return evaluator_follow(self, value_of_operand(self, part, 0));
    case TERM_ADDRESS_OF: return evaluator_address_of(self, value_of_operand(self, part, 0));
    case TERM_SIZEOF:
        return evaluator_integer(self,
                                 type_size(value_if_wanted(self, part->operands[0], false).type));
    case TERM_TYPE: return (source_value){.type = type_of(self, part)};
    case TERM_CAST: return cast(self, part);
    case TERM_INFIX: return apply_infix(self, part);
    case TERM_CHOICE: return choose(self, part);
    }
    return evaluator_integer(self, part->integer);
}
