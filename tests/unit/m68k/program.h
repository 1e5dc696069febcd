/* Small programs on the 68000 rig. */
#ifndef M68K_PROGRAM_H
#define M68K_PROGRAM_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "cpu/m68k_rig.h"

enum { START = 0x1000, DATA = 0x4000, USER_STACK = 0x6000, STACK = 0x8000, PROGRAM_WORDS = 5 };
enum { NOP = 0x4E71, STOP = 0x4E72, RTE = 0x4E73 };

/* Where the rig's vectors lead. */
static inline uint32_t handler_of(unsigned vector) {
    return 0x20000 + 0x10 * vector;
}

/* Leaves the CPU about to run `words` at START, with A0 to A6 at DATA. */
void program_load(m68k_rig *rig, unsigned sr, const uint16_t words[PROGRAM_WORDS]);

#define LOAD(rig, sr, ...) program_load(rig, sr, (uint16_t[PROGRAM_WORDS]){__VA_ARGS__})

uint32_t peek_long(const m68k_rig *rig, uint32_t address);
void poke_long(m68k_rig *rig, uint32_t address, uint32_t value);

/*
 * Runs a step and checks what the bus saw: `p` a program read, `r` a data read, `w` a write, `a` an
 * acknowledge, a number for idle clocks, `^` the interrupt sample and `!` the reset line.
 */
void assert_step(m68k_rig *rig, const char *expected);

#endif
