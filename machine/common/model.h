/*
 * What a model implements. A board is one computer of that model: its state, which holds no
 * pointers and is what `visit` walks, and beside it its memory and whatever its fast core caches.
 */
#ifndef COMMON_MODEL_H
#define COMMON_MODEL_H

#include "common/markers.h"
#include "common/output.h"
#include "common/serial_log.h"
#include "common/state.h"
#include "playfield.h"

/* What the machine lends its board, for the board's whole life. */
typedef struct {
    pf_core core;
    pf_memory memory;
    pf_bytes rom;
    output *output;
    markers *markers;
    serial_log *serial;
} board_setup;

typedef struct model {
    pf_model info;
    output_geometry geometry;
    size_t rom_sizes[2];
    bool big_endian;

    /* Fills in the defaults and refuses sizes that the model cannot have. */
    bool (*check_memory)(pf_memory *memory, pf_error *error);
    /* NULL when out of memory. `power_on` follows, before anything else. */
    void *(*create)(const board_setup *setup);
    void (*destroy)(void *board);
    /* Clears RAM and all state, and puts the beam at the start of a frame at time 0. */
    void (*power_on)(void *board);

    /*
     * Runs as pf_machine_run_until does. On finishing a frame it fills in `total`, `used`,
     * `window` and `bus_lines` and returns true. Both cores stop at the same point.
     */
    bool (*run)(void *board, uint64_t until, pf_frame *frame);
    uint64_t (*time)(const void *board);
    const char *(*halt_reason)(const void *board);

    uint8_t (*peek)(void *board, uint32_t address);
    /* Whether `poke` can write there, as the memory map stands now. */
    bool (*is_ram)(void *board, uint32_t address);
    void (*poke)(void *board, uint32_t address, uint8_t value);
    /*
     * Writes a demo's parameter: `address` is in RAM whatever overlay or bank switch is on.
     * A crafted snapshot can name any 24-bit address, which must do no harm.
     */
    void (*store_param)(void *board, uint32_t address, uint16_t value);
    void (*joystick)(void *board, pf_joystick joystick);
    /* False for a key that the keyboard lacks. NULL without a keyboard. */
    bool (*key)(void *board, const char *code, bool down);

    /* Walks all state and RAM. After a load it also checks the state and drops its caches. */
    void (*visit)(void *board, state_io *io);
} model;

extern const model a500_model;
extern const model iigs_model;

#endif
