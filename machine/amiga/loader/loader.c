#include "amiga/loader/loader.h"

#include "amiga/amiga.h"
#include "common/error.h"

void loader_power_on(amiga *board) {
    (void)board;
}

const char *loader_program_format(pf_bytes file) {
    (void)file;
    return NULL;
}

bool loader_load(amiga *board, pf_error *error) {
    (void)board, (void)error;
    return 0;
}

uint16_t loader_read(const amiga *board, uint32_t offset) {
    (void)board, (void)offset;
    return 0;
}

void loader_write(amiga *board, uint32_t offset, uint16_t value) {
    (void)board, (void)offset, (void)value;
}

const char *loader_halt_reason(const amiga *board) {
    (void)board;
    return NULL;
}

void loader_describe(const amiga *board, pf_program *program) {
    (void)board, (void)program;
}

void loader_visit(loader *port, state_io *io) {
    (void)port, (void)io;
}
