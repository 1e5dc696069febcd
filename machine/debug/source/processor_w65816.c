/* The opcodes are those of WDC's data sheet. `sp` is the last byte pushed, which is S + 1. */
#include "debug/source/processor.h"

enum { BRK = 0x00, COP = 0x02, JSR = 0x20, JSL = 0x22, JSR_INDEXED = 0xFC };
enum { RTI = 0x40, RTS = 0x60, RTL = 0x6B };
enum { PHP = 0x08, PHD = 0x0B, PHA = 0x48, PHK = 0x4B, PHY = 0x5A, PER = 0x62, PHB = 0x8B };
enum { PEI = 0xD4, PHX = 0xDA, PEA = 0xF4 };
enum { PLP = 0x28, PLD = 0x2B, PLA = 0x68, PLY = 0x7A, PLB = 0xAB, PLX = 0xFA };
enum { BANK = 0xFF0000, WITHIN_BANK = 0xFFFF, NARROW_A = 0x20, NARROW_INDEX = 0x10 };

static uint32_t byte_at(pf_machine *machine, uint32_t address) {
    return processor_peek(machine, address, 1);
}

static cpu_state read_state(pf_machine *machine) {
    pf_register all[PF_MAX_REGISTERS];
    size_t count = machine_cpu_registers(machine, all);
    return (cpu_state){.pc = machine_pc(machine),
                       .sp = processor_register(all, count, "S") + 1,
                       .is_supervisor = true,
                       .mode = pf_machine_mode(machine),
                       .is_emulating = processor_register(all, count, "E")};
}

static bool is_call(pf_machine *machine, uint32_t address) {
    uint32_t opcode = byte_at(machine, address);
    return opcode == JSR || opcode == JSL || opcode == JSR_INDEXED || opcode == COP ||
           opcode == BRK;
}

static return_kind return_at(pf_machine *machine, uint32_t address) {
    switch (byte_at(machine, address)) {
    case RTS: return RETURN_NEAR;
    case RTL: return RETURN_FAR;
    case RTI: return RETURN_EXCEPTION;
    default: return RETURN_NONE;
    }
}

static void pass(pf_machine *machine, cpu_state *cpu) {
    uint32_t a_size = cpu->mode & PF_MODE_NARROW_A ? 1 : 2;
    uint32_t index_size = cpu->mode & PF_MODE_NARROW_INDEX ? 1 : 2;
    switch (byte_at(machine, cpu->pc)) {
    case PHA: cpu->sp -= a_size; break;
    case PLA: cpu->sp += a_size; break;
    case PHX:
    case PHY: cpu->sp -= index_size; break;
    case PLX:
    case PLY: cpu->sp += index_size; break;
    case PHB:
    case PHK:
    case PHP: cpu->sp--; break;
    case PLB:
    case PLP: cpu->sp++; break;
    case PHD:
    case PEA:
    case PEI:
    case PER: cpu->sp -= 2; break;
    case PLD: cpu->sp += 2; break;
    default: break;
    }
}

static void return_from_exception(pf_machine *machine, cpu_state *cpu) {
    uint32_t flags = byte_at(machine, cpu->sp), size = cpu->is_emulating ? 2 : 3;
    cpu->pc = processor_peek(machine, cpu->sp + 1, size);
    cpu->sp += 1 + size;
    if (!cpu->is_emulating)
        cpu->mode = (flags & NARROW_A ? PF_MODE_NARROW_A : 0) |
                    (flags & NARROW_INDEX ? PF_MODE_NARROW_INDEX : 0);
}

/* A call pushes the address of its own last byte. */
static bool take_return(pf_machine *machine, cpu_state *cpu, return_kind kind) {
    if (cpu->sp > WITHIN_BANK)
        return false;
    if (kind == RETURN_EXCEPTION) {
        return_from_exception(machine, cpu);
        return cpu->pc != 0;
    }
    uint32_t size = kind == RETURN_FAR ? 3 : 2;
    uint32_t last = processor_peek(machine, cpu->sp, size) | (size == 2 ? cpu->pc & BANK : 0);
    uint32_t opcode = (last & WITHIN_BANK) < size ? BRK : byte_at(machine, last - size);
    if (kind == RETURN_FAR ? opcode != JSL : opcode != JSR && opcode != JSR_INDEXED)
        return false;
    cpu->pc = last + 1;
    cpu->sp += size;
    return true;
}

const processor processor_w65816 = {read_state, is_call, return_at, pass, take_return, 1};
