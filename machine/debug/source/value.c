#include "debug/source/value.h"

#include "base/sizes.h"
#include "debug/source/arithmetic.h"
#include "runtime/machine.h"

#include <string.h>

const source_type *type_resolve(const source_type *type) {
    static const source_type nothing = {TYPE_VOID, .name = "void"};
    for (int depth = 0; type && type->kind == TYPE_ALIAS; depth++)
        type = depth < TYPE_MAX_DEPTH ? type->target : NULL;
    return type ? type : &nothing;
}

uint32_t type_size(const source_type *type) {
    uint32_t count = 1;
    type = type_resolve(type);
    for (int depth = 0; type->kind == TYPE_ARRAY && depth < TYPE_MAX_DEPTH; depth++) {
        count *= type->count;
        type = type_resolve(type->target);
    }
    return count * type->size;
}

bool type_is_number(const source_type *type) {
    type = type_resolve(type);
    if (type->kind == TYPE_FLOAT)
        return type->size == sizeof(float) || type->size == sizeof(double);
    return type->kind >= TYPE_INTEGER && type->kind <= TYPE_POINTER && type->size >= 1 &&
           type->size <= sizeof(int64_t);
}

static bool is_big_endian(const pf_machine *machine) {
    return machine->model->info.big_endian;
}

source_value value_in_memory(const source_type *type, int64_t address) {
    return (source_value){type, true, .address = (uint32_t)address};
}

source_value value_of_integer(const pf_machine *machine, const source_type *type, int64_t number) {
    source_value value = {.type = type};
    size_t size = type_size(type);
    size = size <= sizeof number ? size : 0;
    for (size_t i = 0; i < size; i++)
        value.bytes[is_big_endian(machine) ? size - 1 - i : i] =
            (uint8_t)((uint64_t)number >> 8 * i);
    value.known = (1U << size) - 1;
    return value;
}

typedef union {
    float narrow;
    double wide;
    uint32_t narrow_bits;
    int64_t wide_bits;
} real_bits;

source_value value_of_real(const pf_machine *machine, const source_type *type, double number) {
    return value_of_integer(machine, type,
                            type_size(type) == sizeof(float)
                                ? (real_bits){.narrow = (float)number}.narrow_bits
                                : (real_bits){.wide = number}.wide_bits);
}

static source_value part_at(source_value whole, const source_type *type, uint64_t offset) {
    if (whole.is_in_memory)
        return value_in_memory(type, (int64_t)(whole.address + offset));
    source_value part = {.type = type};
    if (offset < VALUE_HELD_BYTES) {
        memcpy(part.bytes, whole.bytes + offset, VALUE_HELD_BYTES - offset);
        part.known = whole.known >> offset;
    }
    return part;
}

source_value value_member(source_value whole, const source_member *member) {
    source_value part = part_at(whole, member->type, (uint64_t)member->value / 8);
    part.bit_offset = (uint64_t)member->value % 8;
    part.bits = member->bits;
    return part;
}

source_value value_element(source_value whole, int64_t index) {
    const source_type *type = type_resolve(whole.type)->target;
    return part_at(whole, type, (uint64_t)index * type_size(type));
}

bool value_read_bytes(pf_machine *machine, const source_value *value, uint8_t *bytes, size_t size) {
    if (value->is_in_memory)
        return value->address < ADDRESS_SPACE &&
               pf_machine_read(machine, value->address, bytes, size, NULL);
    for (size_t i = 0; i < size; i++) {
        if (i >= VALUE_HELD_BYTES || !(value->known >> i & 1))
            return false;
        bytes[i] = value->bytes[i];
    }
    return true;
}

bool value_read_number(pf_machine *machine, const source_value *value, source_number *number) {
    const source_type *type = type_resolve(value->type);
    uint8_t bytes[sizeof(int64_t)];
    unsigned width = value->bits ? value->bits : 8 * type->size;
    unsigned size = (value->bit_offset + width + 7) / 8;
    if (!type_is_number(type) || size > sizeof bytes ||
        !value_read_bytes(machine, value, bytes, size))
        return false;
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | bytes[is_big_endian(machine) ? i : size - 1 - i];
    bits >>= is_big_endian(machine) ? 8 * size - value->bit_offset - width : value->bit_offset;
    int64_t integer = arithmetic_narrow(bits, width, type->is_signed);
    *number = number_of(integer);
    if (type->kind == TYPE_FLOAT)
        *number =
            (source_number){true, .real = type->size == sizeof(float)
                                              ? (real_bits){.narrow_bits = (uint32_t)bits}.narrow
                                              : (real_bits){.wide_bits = integer}.wide};
    return true;
}

uint32_t value_count_parts(pf_machine *machine, const source_value *value) {
    const source_type *type = type_resolve(value->type);
    source_number pointer;
    if (type->kind != TYPE_POINTER)
        return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD ? type->count : 0;
    if (!value_read_number(machine, value, &pointer) || !pointer.integer)
        return 0;
    const source_type *target = type_resolve(type->target);
    return target->kind == TYPE_RECORD ? target->count : type_size(target) > 0;
}
