/* The host's side of the hand-over: it places a program in RAM for the boot ROM to start. */
#ifndef AMIGA_LOADER_LOADER_H
#define AMIGA_LOADER_LOADER_H

#include "amiga/chip.h"
#include "playfield.h"

typedef struct {
    bool unused;
} loader;

void loader_power_on(amiga *board);
const char *loader_program_format(pf_bytes file);
/* Places setup->program, after power-on. */
bool loader_load(amiga *board, pf_error *error);

/* A word of the port, at an even offset from HANDOVER_PORT. A write comes in a chip bus slot. */
uint16_t loader_read(const amiga *board, uint32_t offset);
void loader_write(amiga *board, uint32_t offset, uint16_t value);

/* NULL unless the ROM has asked to stop. */
const char *loader_halt_reason(const amiga *board);
void loader_describe(const amiga *board, pf_program *program);
void loader_visit(loader *port, state_io *io);

#endif
