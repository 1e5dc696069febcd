/* What stacks and steps must know of a CPU: how its code calls, returns, pushes and pulls. */
#ifndef DEBUG_SOURCE_PROCESSOR_H
#define DEBUG_SOURCE_PROCESSOR_H

#include "debug/source/stack.h"
#include "runtime/machine.h"

/* The CPU as it is, or as it will be when the calls so far have returned. */
typedef struct {
    uint32_t pc, sp;
    uint32_t other_sp;  /* the user's, while a 68000 is the supervisor; and the reverse */
    unsigned mode;      /* PF_MODE_ bits */
    bool is_supervisor; /* as a 65816 always is: exceptions use `sp` */
    bool is_emulating;  /* the 65816 is a 6502 */
    bool has_formats;   /* the 68020's exceptions push one more word */
    uint32_t known;     /* a bit for each of `registers` */
    uint32_t registers[STACK_REGISTERS];
} cpu_state;

typedef enum { RETURN_NONE, RETURN_NEAR, RETURN_FAR, RETURN_EXCEPTION } return_kind;

typedef struct {
    cpu_state (*read)(pf_machine *machine);
    /* Also true of a trap. */
    bool (*is_call)(pf_machine *machine, uint32_t address);
    return_kind (*return_at)(pf_machine *machine, uint32_t address);
    /* Does to the stack pointer and the saved registers what the instruction at the PC would. */
    void (*pass)(pf_machine *machine, cpu_state *cpu);
    /* Returns from the top of the stack, unless what is there could be no return address. */
    bool (*take_return)(pf_machine *machine, cpu_state *cpu, return_kind kind);
    uint32_t stack_step; /* the least that can be pushed */
} processor;

extern const processor processor_m68k, processor_w65816;

static inline const processor *processor_of(const pf_machine *machine) {
    return machine->model->info.big_endian ? &processor_m68k : &processor_w65816;
}

/* Up to 4 bytes in the guest's order, or 0 outside the address space. */
uint32_t processor_peek(pf_machine *machine, uint32_t address, size_t size);
/* By its exact name, or 0. */
uint32_t processor_register(const pf_register *all, size_t count, const char *name);

#endif
