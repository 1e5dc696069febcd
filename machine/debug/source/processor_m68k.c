/* The opcodes are those of Motorola's M68000 Family Programmer's Reference Manual. */
#include "debug/source/processor.h"

#include "base/sizes.h"

#include <string.h>

enum { FIRST_ADDRESS_REGISTER = 8, SUPERVISOR = 0x2000, UNUSED_STATUS_BITS = 0x18E0 };
enum { RTE = 0x4E73, RTD = 0x4E74, RTS = 0x4E75, MOVEM_PULL = 0x4CDF, MOVEM_PUSH = 0x48E7 };
enum { PULLED = 0x1F, PUSHED = 0x27 }; /* the effective addresses (sp)+ and -(sp) */
enum { LONGEST_CALL = 12, VECTORS_END = 0x100 };

static uint32_t word_at(pf_machine *machine, uint32_t address) {
    return processor_peek(machine, address, 2);
}

static cpu_state read_state(pf_machine *machine) {
    pf_register all[PF_MAX_REGISTERS];
    size_t count = machine_cpu_registers(machine, all) - STACK_REGISTERS;
    const pf_register *special = all + STACK_REGISTERS; /* the list starts with D0 to A7 */
    cpu_state cpu = {.pc = machine_pc(machine), .known = (1U << STACK_REGISTERS) - 1};
    for (unsigned i = 0; i < STACK_REGISTERS; i++)
        cpu.registers[i] = all[i].value;
    cpu.sp = cpu.registers[STACK_REGISTERS - 1];
    cpu.is_supervisor = processor_register(special, count, "SR") & SUPERVISOR;
    cpu.other_sp = processor_register(special, count, cpu.is_supervisor ? "USP" : "SSP");
    for (size_t i = 0; i < count; i++)
        cpu.has_formats |= strcmp(special[i].name.text, "VBR") == 0;
    return cpu;
}

static bool is_subroutine_call(uint32_t opcode) {
    return (opcode & 0xFF00) == 0x6100 || (opcode & 0xFFC0) == 0x4E80; /* BSR, JSR */
}

static bool is_call(pf_machine *machine, uint32_t address) {
    uint32_t opcode = word_at(machine, address);
    return is_subroutine_call(opcode) || (opcode & 0xFFF0) == 0x4E40;
}

static return_kind return_at(pf_machine *machine, uint32_t address) {
    uint32_t opcode = word_at(machine, address);
    return opcode == RTE                    ? RETURN_EXCEPTION
           : opcode == RTS || opcode == RTD ? RETURN_NEAR
                                            : RETURN_NONE;
}

static void pull(pf_machine *machine, cpu_state *cpu, unsigned index) {
    cpu->registers[index] = processor_peek(machine, cpu->sp, 4);
    cpu->known |= 1U << index;
    cpu->sp += 4;
}

static void pass_move(pf_machine *machine, cpu_state *cpu, uint32_t opcode) {
    unsigned size = opcode >> 12 == 2 ? 4 : 2, mode = opcode >> 6 & 7, index = opcode >> 9 & 7;
    if ((opcode & 0x3F) == PULLED && size == 4 && mode < 2)
        pull(machine, cpu, mode * FIRST_ADDRESS_REGISTER + index);
    else if ((opcode & 0x3F) == PULLED)
        cpu->sp += size;
    if ((mode << 3 | index) == PUSHED)
        cpu->sp -= size;
}

static void pass(pf_machine *machine, cpu_state *cpu) {
    uint32_t opcode = word_at(machine, cpu->pc), operand = word_at(machine, cpu->pc + 2);
    uint32_t quick = ((opcode >> 9) - 1) % 8 + 1;
    unsigned frame_pointer = FIRST_ADDRESS_REGISTER + opcode % 8;
    if (opcode >> 12 >= 1 && opcode >> 12 <= 3) {
        pass_move(machine, cpu, opcode);
    } else if (opcode == MOVEM_PULL) {
        for (unsigned i = 0; i < STACK_REGISTERS; i++)
            if (operand >> i & 1)
                pull(machine, cpu, i);
    } else if (opcode == MOVEM_PUSH) {
        cpu->sp -= 4U * (unsigned)__builtin_popcount(operand);
    } else if ((opcode & 0xF03F) == 0x500F && (opcode & 0xC0) != 0xC0) { /* ADDQ, SUBQ to sp */
        cpu->sp += opcode & 0x100 ? -quick : quick;
    } else if (opcode == 0x4FEF || opcode == 0xDEFC) { /* LEA d(sp),sp; ADDA.W #d,sp */
        cpu->sp += (uint32_t)(int16_t)operand;
    } else if (opcode == 0x9EFC) { /* SUBA.W #d,sp */
        cpu->sp -= (uint32_t)(int16_t)operand;
    } else if (opcode >= 0x4850 && opcode <= 0x487B) { /* PEA */
        cpu->sp -= 4;
    } else if ((opcode & 0xFFF8) == 0x4E50) { /* LINK */
        cpu->registers[frame_pointer] = cpu->sp - 4;
        cpu->sp += (uint32_t)(int16_t)operand - 4;
    } else if ((opcode & 0xFFF8) == 0x4E58) { /* UNLK */
        cpu->sp = cpu->registers[frame_pointer];
        pull(machine, cpu, frame_pointer);
    }
}

static bool follows_call(pf_machine *machine, uint32_t address) {
    for (uint32_t size = 2; size <= LONGEST_CALL; size += 2) {
        pf_instruction before;
        if (is_subroutine_call(word_at(machine, address - size)) &&
            pf_machine_disassemble(machine, PF_CODE_CPU, address - size, PF_MODE_PAST, &before,
                                   NULL) &&
            before.size == size)
            return true;
    }
    return false;
}

static bool could_be_code(uint32_t address) {
    return address % 2 == 0 && address >= VECTORS_END && address <= ADDRESS_MASK;
}

static bool take_return(pf_machine *machine, cpu_state *cpu, return_kind kind) {
    if (kind == RETURN_FAR)
        return false;
    bool is_exception = kind == RETURN_EXCEPTION;
    uint32_t status = word_at(machine, cpu->sp);
    uint32_t address = processor_peek(machine, cpu->sp + (is_exception ? 2 : 0), 4);
    if (!could_be_code(address) ||
        (is_exception ? !cpu->is_supervisor || status & UNUSED_STATUS_BITS
                      : !follows_call(machine, address)))
        return false;
    cpu->pc = address;
    cpu->sp += !is_exception ? 4 : cpu->has_formats ? 8 : 6;
    if (is_exception && !(status & SUPERVISOR)) {
        uint32_t supervisors = cpu->sp;
        cpu->sp = cpu->other_sp;
        cpu->other_sp = supervisors;
        cpu->is_supervisor = false;
    }
    return true;
}

const processor processor_m68k = {read_state, is_call, return_at, pass, take_return, 2};
