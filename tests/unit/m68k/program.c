#include "unit/m68k/program.h"

#include <stdio.h>
#include <string.h>

uint32_t peek_long(const m68k_rig *rig, uint32_t address) {
    return (uint32_t)rig_peek(&rig->memory, address) << 16 | rig_peek(&rig->memory, address + 2);
}

void poke_long(m68k_rig *rig, uint32_t address, uint32_t value) {
    rig_poke(&rig->memory, address, value >> 16);
    rig_poke(&rig->memory, address + 2, value);
}

void program_load(m68k_rig *rig, unsigned sr, const uint16_t words[PROGRAM_WORDS]) {
    *rig = (m68k_rig){0};
    poke_long(rig, 0, STACK);
    poke_long(rig, 4, START);
    for (unsigned vector = 2; vector < M68K_VECTOR_TRAP + 16; vector++)
        poke_long(rig, 4 * vector, handler_of(vector));
    for (unsigned i = 0; i < PROGRAM_WORDS; i++)
        rig_poke(&rig->memory, START + 2 * i, words[i]);
    m68k_power_on(&rig->cpu);
    rig_step(rig);
    rig->clock = 0;
    for (unsigned i = 0; i < M68K_SP; i++)
        rig->cpu.a[i] = DATA;
    rig->cpu.other_sp = USER_STACK;
    m68k_set_sr(&rig->cpu, sr);
}

static char letter_of(const rig_cycle *cycle) {
    switch (cycle->kind) {
    case RIG_READ: return (cycle->space & ~M68K_SUPERVISOR_BIT) == M68K_USER_PROGRAM ? 'p' : 'r';
    case RIG_WRITE: return 'w';
    case RIG_ACKNOWLEDGE: return 'a';
    case RIG_SAMPLE: return '^';
    default: return '!';
    }
}

void assert_step(m68k_rig *rig, const char *expected) {
    unsigned opcode = rig->cpu.ir;
    rig_step(rig);
    char seen[4 * RIG_MAX_CYCLES] = "";
    char *end = seen;
    for (unsigned i = 0; i < rig->log.count; i++) {
        const rig_cycle *cycle = &rig->log.cycles[i];
        end += cycle->kind == RIG_IDLE ? sprintf(end, "%u", cycle->clocks)
                                       : sprintf(end, "%c", letter_of(cycle));
    }
    if (strcmp(seen, expected) != 0)
        fail_msg("With $%04X in IR the bus saw %s, not %s.", opcode, seen, expected);
}
