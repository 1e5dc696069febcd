/*
 * Finds each caller in the first of three ways that works: by the compiler's rules for unwinding;
 * by following the code on to its return, counting what it pushes and pulls; or by searching the
 * stack for an address that comes just after a call. If the calls have been looked up in the
 * history, it goes by those instead.
 */
#include "debug/source/stack.h"

#include "debug/place.h"
#include "debug/source/map.h"
#include "debug/source/processor.h"
#include "runtime/machine.h"

#include <string.h>

enum { MOST_FOLLOWED = 1024, MOST_BRANCHES = 32, SEARCHED_STEPS = 128 };
enum { LOWEST_ROM = 0xE00000 }; /* on every model */

/* D0, D1, A0 and A1, which a C function need not preserve. */
enum { SCRATCH_REGISTERS = 0x0303 };

typedef struct {
    const source_map *map;
    pf_machine *machine;
    const processor *cpu;
    bool has_searched;
} unwinder;

static uint32_t base_by_rule(const unwind_rule *rule, const cpu_state *cpu) {
    if (rule->base_register == MAP_STACK_POINTER)
        return cpu->sp + (uint32_t)rule->base_offset;
    return cpu->known >> rule->base_register & 1
               ? cpu->registers[rule->base_register] + (uint32_t)rule->base_offset
               : 0;
}

/* GCC describes an interrupt's handler as if it had been called, so both kinds are tried. */
static return_kind unwind_by_rule(const unwinder *self, const unwind_rule *rule, cpu_state *cpu) {
    uint32_t base = base_by_rule(rule, cpu);
    if (!base)
        return RETURN_NONE;
    for (unsigned i = 0; i < MAP_STACK_POINTER; i++)
        if (rule->saved >> i & 1)
            cpu->registers[i] = processor_peek(self->machine, base + (uint32_t)rule->offsets[i], 4);
    cpu->known |= rule->saved;
    cpu->sp = base + (uint32_t)rule->return_offset;
    if (self->cpu->take_return(self->machine, cpu, RETURN_NEAR))
        return RETURN_NEAR;
    return self->cpu->take_return(self->machine, cpu, RETURN_EXCEPTION) ? RETURN_EXCEPTION
                                                                        : RETURN_NONE;
}

static bool is_among(const uint32_t *addresses, size_t count, uint32_t address) {
    for (size_t i = 0; i < count; i++)
        if (addresses[i] == address)
            return true;
    return false;
}

/*
 * Goes on past calls and branches, and comes back to a branch when a way leads nowhere. It sets
 * `is_endless` if every way goes round for ever, as a main loop's do.
 */
static return_kind unwind_by_code(const unwinder *self, cpu_state *cpu, bool *is_endless) {
    uint32_t seen[MOST_FOLLOWED];
    cpu_state untried[MOST_BRANCHES] = {*cpu};
    size_t seen_count = 0, untried_count = 1;
    uint32_t lowest = cpu->sp;
    *is_endless = true;
    while (untried_count) {
        *cpu = untried[--untried_count];
        while (seen_count < MOST_FOLLOWED && !is_among(seen, seen_count, cpu->pc)) {
            seen[seen_count++] = cpu->pc;
            return_kind kind = self->cpu->return_at(self->machine, cpu->pc);
            if (kind && cpu->sp >= lowest && self->cpu->take_return(self->machine, cpu, kind))
                return kind;
            pf_instruction next = {0};
            if (kind ||
                !pf_machine_disassemble(self->machine, PF_CODE_CPU, cpu->pc,
                                        cpu->mode | PF_MODE_PAST, &next, NULL) ||
                next.flow == PF_FLOW_RETURN || (next.flow == PF_FLOW_JUMP && !next.has_target)) {
                *is_endless = false;
                break;
            }
            self->cpu->pass(self->machine, cpu);
            cpu->mode = next.next_mode & ~(unsigned)PF_MODE_PAST;
            if (next.flow == PF_FLOW_BRANCH && next.has_target && untried_count < MOST_BRANCHES) {
                untried[untried_count] = *cpu;
                untried[untried_count++].pc = next.target;
            }
            cpu->pc = next.flow == PF_FLOW_JUMP ? next.target : cpu->pc + next.size;
        }
    }
    *is_endless &= seen_count < MOST_FOLLOWED;
    return RETURN_NONE;
}

/* Where the stack pointer is used to draw, much of the screen looks like return addresses. */
static bool is_known_code(pf_machine *machine, uint32_t address) {
    return !pf_machine_status(machine).symbol_count || place_symbol(machine, address).name ||
           (address >= LOWEST_ROM && !machine->model->is_ram(machine->board, address));
}

static return_kind unwind_by_search(const unwinder *self, cpu_state *cpu, unsigned steps) {
    cpu->known = 0;
    for (; steps > 0; steps--, cpu->sp += self->cpu->stack_step)
        for (return_kind kind = RETURN_FAR; kind >= RETURN_NEAR; kind--) {
            cpu_state caller = *cpu;
            if (self->cpu->take_return(self->machine, &caller, kind) &&
                is_known_code(self->machine, caller.pc)) {
                *cpu = caller;
                return kind;
            }
        }
    return RETURN_NONE;
}

static return_kind unwind(unwinder *self, uint32_t looked_up, cpu_state *cpu) {
    const cpu_state callee = *cpu;
    const unwind_rule *rule = map_rule_at(self->map, looked_up);
    return_kind kind = rule ? unwind_by_rule(self, rule, cpu) : RETURN_NONE;
    bool is_endless = false;
    if (!kind) {
        *cpu = callee;
        kind = unwind_by_code(self, cpu, &is_endless);
    }
    if (!kind) {
        /* What lies above a main loop's stack may be anything, so only its top is trusted. */
        *cpu = callee;
        self->has_searched = true;
        kind = unwind_by_search(self, cpu, is_endless || rule ? 1 : SEARCHED_STEPS);
    }
    if (kind != RETURN_EXCEPTION)
        cpu->known &= ~(uint32_t)SCRATCH_REGISTERS;
    return kind;
}

static bool has_seen_calls(const source_map *map, const pf_machine *machine) {
    return map->seen.count && machine->source.map == map &&
           map->seen.time == machine_time(machine) && map->seen.pc == machine_pc(machine);
}

static return_kind unwind_by_history(const source_map *map, size_t depth, cpu_state *cpu) {
    if (depth == map->seen.count)
        return RETURN_NONE;
    seen_call call = map->seen.calls[depth];
    cpu->pc = call.returns_to;
    cpu->sp = call.base;
    cpu->known = 0;
    return call.is_interrupt ? RETURN_EXCEPTION : RETURN_NEAR;
}

size_t stack_read(const source_map *map, pf_machine *machine, stack_frame *frames, size_t most) {
    unwinder self = {map, machine, processor_of(machine), false};
    cpu_state cpu = self.cpu->read(machine);
    size_t count = 0, depth = 0;
    for (return_kind kind = RETURN_NONE;;) {
        bool is_at_call = kind == RETURN_NEAR || kind == RETURN_FAR;
        stack_frame frame = {.address = cpu.pc,
                             .is_interrupted = kind == RETURN_EXCEPTION,
                             .is_guessed = self.has_searched,
                             .looked_up = cpu.pc - is_at_call,
                             .known = cpu.known | 1U << MAP_STACK_POINTER};
        memcpy(frame.registers, cpu.registers, sizeof frame.registers);
        frame.registers[MAP_STACK_POINTER] = cpu.sp;
        const unwind_rule *rule = map_rule_at(map, frame.looked_up);
        frame.base = rule ? base_by_rule(rule, &cpu) : 0;

        source_position position =
            count ? map_position_of(map, frame.looked_up) : map_position_now(map, machine);
        for (;; position = map_position_of_call(map, position)) {
            frame.place = map_place(map, machine, position, frame.looked_up);
            frame.scope = position.function;
            frames[count++] = frame;
            frame.is_interrupted = false;
            if (count == most)
                return count;
            if (!frame.place.is_inlined)
                break;
        }
        kind = has_seen_calls(map, machine) ? unwind_by_history(map, depth++, &cpu)
                                            : unwind(&self, frame.looked_up, &cpu);
        if (!kind)
            return count;
    }
}
