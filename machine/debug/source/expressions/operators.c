/* What C's operators do to values. */
#include "debug/source/expressions/evaluator.h"

#include "base/sizes.h"
#include "base/utf8.h"
#include "runtime/machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

source_value evaluator_fail(evaluator *self, const char *format, ...) {
    if (!self->has_failed) {
        char *text = self->failure->error.message;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof self->failure->error.message, format, arguments);
        va_end(arguments);
        text[utf8_valid_length(text)] = '\0';
        self->failure->kind = DEBUG_BAD_REQUEST;
    }
    self->has_failed = true;
    return evaluator_integer(self, 0);
}

static source_value refuse_type(evaluator *self, const source_type *type, const char *complaint) {
    char name[128];
    type_name(type, name, sizeof name);
    return evaluator_fail(self, "a value of type %s %s", name, complaint);
}

const source_type *evaluator_pointer_to(evaluator *self, const source_type *target) {
    if (self->type_count == EVALUATOR_TYPES)
        return evaluator_fail(self, "the expression has too many pointers").type;
    self->types[self->type_count] = (source_type){TYPE_POINTER, .size = 4, .target = target};
    return &self->types[self->type_count++];
}

source_value evaluator_integer(const evaluator *self, int64_t number) {
    return value_of_integer(self->machine, number == (int32_t)number ? &type_int : &type_long_long,
                            number);
}

static type_kind kind_of(source_value value) {
    return type_resolve(value.type)->kind;
}

static source_value point_at(evaluator *self, source_value value, const source_type *target) {
    if (!value.is_in_memory && !self->is_dry)
        return evaluator_fail(self, value.known
                                        ? "that value is not in memory, so it has no address"
                                        : "that value was optimized out here");
    return value_of_integer(self->machine, evaluator_pointer_to(self, target), value.address);
}

source_value evaluator_address_of(evaluator *self, source_value value) {
    return value.type == &type_label ? value : point_at(self, value, value.type);
}

static source_value decay(evaluator *self, source_value value) {
    const source_type *type = type_resolve(value.type);
    return type->kind == TYPE_ARRAY      ? point_at(self, value, type->target)
           : type->kind == TYPE_FUNCTION ? point_at(self, value, type)
                                         : value;
}

/* An address that is not RAM may be a chip's. A number is too short to have one in its middle. */
static bool may_lag(const evaluator *self, const source_value *value) {
    const pf_machine *machine = self->machine;
    if (!self->do_chips_lag || self->is_dry || !value->is_in_memory)
        return false;
    uint32_t last = value->address + type_size(value->type) - 1;
    return !machine->model->is_ram(machine->board, value->address & ADDRESS_MASK) ||
           !machine->model->is_ram(machine->board, last & ADDRESS_MASK);
}

source_number evaluator_number(evaluator *self, source_value value) {
    source_number number = {.is_real = kind_of(value) == TYPE_FLOAT};
    if (!type_is_number(value.type))
        value = decay(self, value);
    if (!type_is_number(value.type))
        refuse_type(self, value.type, "is not a number");
    else if (may_lag(self, &value))
        evaluator_fail(self, "the chips are behind the CPU");
    else if (self->is_dry || value_read_number(self->machine, &value, &number))
        return number;
    else if (value.is_in_memory)
        evaluator_fail(self, "there is no memory at $%X", value.address);
    else
        evaluator_fail(self, "that value was optimized out here");
    return number;
}

static source_value apply_to_reals(evaluator *self, arithmetic_operator operation, double a,
                                   double b) {
    switch (operation) {
    case OPERATOR_MULTIPLY: return value_of_real(self->machine, &type_double, a * b);
    case OPERATOR_DIVIDE: return value_of_real(self->machine, &type_double, a / b);
    case OPERATOR_ADD: return value_of_real(self->machine, &type_double, a + b);
    case OPERATOR_SUBTRACT: return value_of_real(self->machine, &type_double, a - b);
    default: return refuse_type(self, &type_double, "does not take that operator");
    }
}

/* The bytes that a pointer moves by for each 1 that is added; 0 if it is no pointer. */
static int64_t stride_of(source_value value) {
    uint32_t size = type_size(type_resolve(value.type)->target);
    return kind_of(value) != TYPE_POINTER ? 0 : size ? size : 1;
}

source_value evaluator_apply(evaluator *self, arithmetic_operator operation, source_value a,
                             source_value b) {
    a = decay(self, a);
    b = decay(self, b);
    if (operation == OPERATOR_ADD && stride_of(b) && !stride_of(a))
        return evaluator_apply(self, operation, b, a);
    source_number x = evaluator_number(self, a), y = evaluator_number(self, b);
    if (x.is_real || y.is_real)
        return apply_to_reals(self, operation, x.real, y.real);
    int64_t stride = operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT ? stride_of(a) : 0;
    if (stride && !stride_of(b))
        arithmetic_apply(OPERATOR_MULTIPLY, y.integer, stride, &y.integer);
    int64_t result;
    if (!arithmetic_apply(operation, x.integer, y.integer, &result) && !self->is_dry)
        return evaluator_fail(self, "the expression divides by zero");
    if (stride && !stride_of(b))
        return value_of_integer(self->machine, a.type, result);
    return evaluator_integer(self, stride ? result / stride : result);
}

source_value evaluator_follow(evaluator *self, source_value pointer) {
    pointer = decay(self, pointer);
    const source_type *type = type_resolve(pointer.type);
    if (type->kind != TYPE_POINTER || type_resolve(type->target)->kind == TYPE_VOID)
        return refuse_type(self, pointer.type,
                           "points to nothing of a known type; cast it, as in *(short *)a0");
    return value_in_memory(type->target, evaluator_number(self, pointer).integer);
}

source_value evaluator_index(evaluator *self, source_value array, source_value index) {
    if (kind_of(array) == TYPE_ARRAY)
        return value_element(array, evaluator_number(self, index).integer);
    if (kind_of(array) != TYPE_POINTER)
        return refuse_type(self, array.type, "is neither an array nor a pointer");
    return evaluator_follow(self, evaluator_apply(self, OPERATOR_ADD, array, index));
}

/* It also looks within anonymous members. `budget` bounds the walk. */
static bool find_member(source_value *value, const char *name, int *budget) {
    const source_type *type = type_resolve(value->type);
    for (uint32_t i = 0; type->kind == TYPE_RECORD && i<type->count && * budget> 0; i++) {
        source_value part = value_member(*value, &type->members[i]);
        if (type->members[i].name ? strcmp(type->members[i].name, name) == 0
                                  : --*budget > 0 && find_member(&part, name, budget)) {
            *value = part;
            return true;
        }
    }
    return false;
}

/* As in assembly, ".w" is the word at a label, or the low word of a register. */
static source_value take_size(evaluator *self, source_value whole, uint32_t size) {
    if (whole.is_in_memory)
        return value_in_memory(type_unsigned(size), whole.address);
    int64_t number = evaluator_number(self, whole).integer;
    return whole.type == &type_label ? value_in_memory(type_unsigned(size), number)
                                     : value_of_integer(self->machine, type_unsigned(size), number);
}

source_value evaluator_member(evaluator *self, source_value whole, const char *name) {
    static const char sizes[] = "bwl";
    const char *size = name[0] && !name[1] ? strchr(sizes, name[0]) : NULL;
    const source_type *type = type_resolve(whole.type);
    if ((type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY) &&
        type_resolve(type->target)->kind == TYPE_RECORD)
        whole = evaluator_follow(self, whole);
    if (size && kind_of(whole) != TYPE_RECORD)
        return take_size(self, whole, 1U << (size - sizes));
    if (find_member(&whole, name, &(int){256}))
        return whole;
    char complaint[EVALUATOR_NAME_SIZE + 32];
    snprintf(complaint, sizeof complaint, "has no member \"%s\"", name);
    return refuse_type(self, whole.type, complaint);
}

source_value evaluator_cast(evaluator *self, source_value value, const source_type *type) {
    if (!type_is_number(type))
        return refuse_type(self, type, "cannot be made by a cast; cast a pointer instead");
    source_number number = evaluator_number(self, value);
    if (type_resolve(type)->kind == TYPE_FLOAT)
        return value_of_real(self->machine, type, number.real);
    if (number.is_real && number.real > -0x1p63 && number.real < 0x1p63)
        number.integer = (int64_t)number.real;
    return value_of_integer(self->machine, type, number.integer);
}
