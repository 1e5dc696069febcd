/* What the files that implement playfield.h share. */
#ifndef COMMON_MACHINE_H
#define COMMON_MACHINE_H

#include "common/arena.h"
#include "common/demo.h"
#include "common/model.h"

struct pf_machine {
    const model *model;
    board_setup setup;
    void *board;
    bool has_user_rom; /* which a snapshot names but does not carry */
    pf_digest rom_hash;
    demo_state demo;

    markers markers;
    serial_log serial;
    output output;
    pf_frame frame;
    bool mid_frame; /* the output holds part of the next frame, and `frame` has no picture */

    arena pool;
};

/* Takes the ROM image for a machine whose `model` is set, if its size suits. */
bool machine_install_rom(pf_machine *machine, pf_bytes rom, pf_error *error);
/* Creates the board for the model, ROM, memory and demo, and powers it on. */
bool machine_build(pf_machine *machine, pf_error *error);
/* Does both from config->snapshot, then loads its state. */
bool machine_restore(pf_machine *machine, const pf_config *config, pf_error *error);

/* Points `frame` at as much of the output as is its own. */
void machine_show_output(pf_machine *machine);

bool machine_set_params(pf_machine *machine, const pf_setting *settings, size_t count,
                        pf_error *error);

#endif
