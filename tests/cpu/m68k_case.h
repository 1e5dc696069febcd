/* Reads the binary files of SingleStepTests/m68000. */
#ifndef CPU_M68K_CASE_H
#define CPU_M68K_CASE_H

#include <stdio.h>

#include "cpu/m68k_rig.h"

/* The registers in the file's order. Its PC is that of the next fetch, 4 past the opcode. */
enum { CASE_D0, CASE_A0 = 8, CASE_USP = 15, CASE_SSP, CASE_SR, CASE_PC, CASE_IR, CASE_IRC };
enum { CASE_REGISTERS = CASE_IRC + 1, CASE_MAX_NAME = 127 };

typedef struct {
    uint32_t registers[CASE_REGISTERS];
    rig_memory memory;
} m68k_case_state;

typedef struct {
    char name[CASE_MAX_NAME + 1];
    m68k_case_state before, after;
    rig_log log;
} m68k_case;

typedef struct {
    FILE *file;
    const char *problem; /* the first thing found wrong, or NULL */
} m68k_case_reader;

/* Returns the number of cases. */
uint32_t m68k_case_read_header(m68k_case_reader *reader);
bool m68k_case_read(m68k_case_reader *reader, m68k_case *test);
void m68k_case_read_end(m68k_case_reader *reader);

#endif
