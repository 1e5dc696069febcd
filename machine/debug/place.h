/* Places in a machine's code, among its registers and in its frames. */
#ifndef DEBUG_PLACE_H
#define DEBUG_PLACE_H

#include "board/raster.h"
#include "playfield.h"

/* The symbol that the address plausibly belongs to; its name is NULL if there is none. */
pf_symbol place_symbol(const pf_machine *machine, uint32_t address);

/* Code that is yet to be loaded at an address, where another program may run first. */
typedef struct {
    bool is_set;
    uint8_t bytes[6];
    uint64_t symbol; /* a checksum of the name of the one before it */
} awaited_code;

/* From a copy of the machine that has loaded it. */
awaited_code place_await(pf_machine *later, uint32_t address);
/* True if none is awaited. Code may patch itself, or run before its symbols are found. */
bool place_has_code(pf_machine *machine, uint32_t address, const awaited_code *awaited);

/* A processor's name, and the reverse, which takes any other name for the CPU's. */
const char *place_code_name(pf_code code);
pf_code place_find_code(const char *name);
/* Where a listing begins unless told: at the CPU's next instruction, or a coprocessor's first. */
uint32_t place_listing_start(const pf_machine *machine, pf_code code);
/* Whether nothing after the instruction belongs to its listing, as at the end of a display list. */
bool place_ends_listing(pf_code code, const pf_instruction *instruction);

/* By a name in any letter case, which may be a pointer's and so cover both halves. */
bool place_find_register(pf_machine *machine, const char *name, uint32_t *address, uint32_t *size);

/* Of the frame that the machine is in or about to start, whose total is not yet known. */
raster place_raster(const pf_machine *machine);

#endif
