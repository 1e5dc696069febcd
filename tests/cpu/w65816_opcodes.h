/* The 65816's opcode matrix, in the notation of its data sheet. */
#ifndef CPU_W65816_OPCODES_H
#define CPU_W65816_OPCODES_H

enum { OPCODES = 256 };

typedef struct {
    const char *mnemonic;
    const char *operand; /* d, a and al are one, two and three bytes; r and rl are relative */
    unsigned cycles;     /* with 8-bit registers in emulation mode, before any penalty */
} opcode_entry;

extern const opcode_entry opcode_matrix[OPCODES];

#endif
