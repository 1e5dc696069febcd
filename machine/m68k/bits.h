/* Part of core.h: shifts, rotations and single bits. */
#ifndef M68K_BITS_H
#define M68K_BITS_H

#include "m68k/operands.h"

/* These take a count from 1 to 63, and set C, and X and V where they apply. */

M68K_INLINE uint32_t m68k_shift_left(m68k *cpu, uint32_t value, m68k_size size, unsigned count,
                                     bool arithmetic) {
    uint64_t shifted = (uint64_t)value << count;
    cpu->x = cpu->c = shifted >> 8 * size & 1;
    /* The sign has changed on the way if shifting back does not restore the value. */
    cpu->v = arithmetic && (int64_t)m68k_signed(shifted, size) >> count != m68k_signed(value, size);
    return shifted;
}

M68K_INLINE uint32_t m68k_shift_right(m68k *cpu, int64_t value, unsigned count) {
    cpu->x = cpu->c = value >> (count - 1) & 1;
    return value >> count;
}

M68K_INLINE uint64_t m68k_turn(uint64_t value, unsigned width, unsigned count, bool left) {
    unsigned leftwards = left ? count % width : width - count % width;
    return value << leftwards | value >> (width - leftwards);
}

M68K_INLINE uint32_t m68k_rotate(m68k *cpu, uint32_t value, m68k_size size, unsigned count,
                                 bool left) {
    uint32_t result = m68k_turn(value, 8 * size, count, left);
    cpu->c = left ? result & 1 : m68k_signed(result, size) < 0;
    return result;
}

M68K_INLINE uint32_t m68k_rotate_with_x(m68k *cpu, uint32_t value, m68k_size size, unsigned count,
                                        bool left) {
    uint64_t result = m68k_turn((uint64_t)cpu->x << 8 * size | value, 8 * size + 1, count, left);
    cpu->x = cpu->c = result >> 8 * size & 1;
    return result;
}

M68K_INLINE uint32_t m68k_shift(m68k *cpu, m68k_operation operation, m68k_size size, uint32_t value,
                                unsigned count) {
    value = m68k_truncate(value, size);
    cpu->v = false;
    if (count == 0)
        cpu->c = (operation == M68K_ROXL || operation == M68K_ROXR) && cpu->x;
    else if (operation == M68K_ASL || operation == M68K_LSL)
        value = m68k_shift_left(cpu, value, size, count, operation == M68K_ASL);
    else if (operation == M68K_ASR)
        value = m68k_shift_right(cpu, m68k_signed(value, size), count);
    else if (operation == M68K_LSR)
        value = m68k_shift_right(cpu, value, count);
    else if (operation == M68K_ROL || operation == M68K_ROR)
        value = m68k_rotate(cpu, value, size, count, operation == M68K_ROL);
    else
        value = m68k_rotate_with_x(cpu, value, size, count, operation == M68K_ROXL);
    cpu->nz = m68k_signed(value, size);
    return value;
}

M68K_INLINE M68K_HANDLER(m68k_shift_dn) {
    unsigned count =
        form.source == M68K_QUICK ? m68k_quick(opcode) : cpu->d[m68k_high_register(opcode)] % 64;
    uint32_t *dn = &cpu->d[m68k_low_register(opcode)];
    m68k_put(dn, form.size, m68k_shift(cpu, form.operation, form.size, *dn, count));
    return (form.size == M68K_L ? 4 : 2) + 2 * count;
}

M68K_APART M68K_HANDLER(m68k_shift_memory) {
    m68k_operand target = m68k_load_word(cpu, bus, opcode);
    if (m68k_faulted(target, M68K_W))
        return M68K_DONE;
    uint32_t result = m68k_shift(cpu, form.operation, M68K_W, target.value, 1);
    return m68k_write_back(cpu, bus, target.address, M68K_W, result, M68K_SAMPLE_AT_PREFETCH);
}

M68K_INLINE unsigned m68k_bit_number(m68k *cpu, m68k_bus *bus, unsigned opcode, m68k_form form) {
    uint32_t number = form.source == M68K_IMMEDIATE ? m68k_next_word(cpu, bus)
                                                    : cpu->d[m68k_high_register(opcode)];
    return number % (form.size == M68K_L ? 32 : 8);
}

M68K_INLINE uint32_t m68k_change_bit(m68k *cpu, m68k_operation operation, uint32_t value,
                                     unsigned number) {
    uint32_t bit = 1U << number;
    m68k_set_n_and_z(cpu, m68k_n(cpu), !(value & bit));
    switch (operation) {
    case M68K_BCHG: return value ^ bit;
    case M68K_BCLR: return value & ~bit;
    case M68K_BSET: return value | bit;
    default: return value;
    }
}

M68K_INLINE M68K_HANDLER(m68k_bit_of_dn) {
    unsigned number = m68k_bit_number(cpu, bus, opcode, form);
    uint32_t *dn = &cpu->d[m68k_low_register(opcode)];
    *dn = m68k_change_bit(cpu, form.operation, *dn, number);
    bool changes_high_word = form.operation != M68K_BTST && number >= 16;
    return (form.operation == M68K_BCLR ? 4 : 2) + (changes_high_word ? 2 : 0);
}

M68K_INLINE M68K_HANDLER(m68k_bit_of_byte) {
    unsigned number = m68k_bit_number(cpu, bus, opcode, form);
    if (form.operation == M68K_BTST && form.source == M68K_DN &&
        m68k_low_mode(opcode) == M68K_IMMEDIATE) {
        m68k_change_bit(cpu, M68K_BTST, m68k_call_next_word(cpu, bus), number);
        return 2;
    }
    m68k_operand target = m68k_load_byte(cpu, bus, opcode);
    uint32_t result = m68k_change_bit(cpu, form.operation, target.value, number);
    if (form.operation == M68K_BTST)
        return M68K_PREFETCH;
    return m68k_write_back(cpu, bus, target.address, M68K_B, result, M68K_SAMPLE_AT_PREFETCH);
}

/* The bus sees the indivisible cycle of 10 clocks as a read, two idle clocks and a write. */
M68K_APART M68K_HANDLER(m68k_tas) {
    m68k_operand target = m68k_load_any(cpu, bus, opcode, M68K_B);
    uint32_t result = m68k_test(cpu, target.value, M68K_B) | 1U << 7;
    if (m68k_low_mode(opcode) == M68K_DN) {
        cpu->d[m68k_low_register(opcode)] = result;
    } else {
        m68k_bus_idle(bus, 2);
        m68k_call_write(cpu, bus, target.address, M68K_B, result);
    }
    return M68K_PREFETCH;
}

M68K_INLINE M68K_HANDLER(m68k_scc) {
    uint32_t result = m68k_condition(cpu, opcode) ? UINT8_MAX : 0;
    if (form.destination == M68K_DN) {
        m68k_put(&cpu->d[m68k_low_register(opcode)], M68K_B, result);
        return result ? 2 : M68K_PREFETCH;
    }
    uint32_t address = m68k_load_byte(cpu, bus, opcode).address;
    return m68k_write_back(cpu, bus, address, M68K_B, result, M68K_SAMPLE_AT_PREFETCH);
}

#endif
