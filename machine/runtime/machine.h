/* What the files that implement playfield.h share. */
#ifndef RUNTIME_MACHINE_H
#define RUNTIME_MACHINE_H

#include "base/arena.h"
#include "board/file_store.h"
#include "board/model.h"
#include "runtime/demo.h"
#include "runtime/history.h"

enum { CRASH_MAX_REGISTERS = 32 };

/*
 * The CPU before the instruction that led a machine to halt. The guest has since run the ROM's
 * handler, so this is no part of its state: debug/crash.c finds it in the history, and snapshots
 * then carry it.
 */
typedef struct {
    uint64_t alive_at; /* the start of the last run that began with the machine not halted */
    bool is_examined, is_found;
    uint64_t time;
    uint32_t pc;
    unsigned mode;
    uint32_t values[CRASH_MAX_REGISTERS]; /* of the first registers in its list */
    size_t value_count;
} crash_site;

typedef struct {
    /* What the debugger has read of its debug information. Copies and snapshots leave it out. */
    struct source_map *map;
    void (*destroy)(struct source_map *map);
    /* Source files, each as its path and its text, both ending in a NUL. See debug/source/texts.h.
     */
    pf_bytes texts, earlier_texts;
    arena text_pool;
} machine_source;

/* What the profiler has read of its zones' names, which is left out likewise. */
typedef struct zone_names {
    bool is_read;
    char of[PF_MAX_ZONES][32]; /* empty for a zone without one */
} zone_names;

struct pf_machine {
    const model *model;
    board_setup setup;
    void *board;
    pf_digest rom_hash, ext_rom_hash; /* the second is empty without that ROM */
    symbols symbols;
    symbols rom_routines; /* of the built-in ROM, if it is this release's */
    demo_state demo;
    file_store files; /* zeroed without a volume */

    markers markers;
    serial_log serial;
    output output;
    sound sound;
    pf_frame frame;
    bool mid_frame; /* the output holds part of the next frame, and `frame` has no picture */

    probe probe;
    crash_site crash;
    history history;
    machine_source source;
    zone_names zone_names;
    arena pool;
};

/*
 * As pf_machine_create, with a finished volume for the guest's files, which may be NULL. With a
 * snapshot, the volume is used only if that is from machine_save_without_volume.
 */
pf_machine *machine_create(const pf_config *config, volume *files, pf_error *error);

/* Sets `model`. */
bool machine_choose_model(pf_machine *machine, const model *usual, pf_video video, pf_error *error);
/* After that, sets the setup's chips. The default is the model's own. */
bool machine_choose_chipset(pf_machine *machine, pf_chipset wanted, pf_error *error);
/* What its buffers have room for, and what it has until a program changes the beam. */
output_geometry machine_largest_geometry(const pf_machine *machine);
output_geometry machine_usual_geometry(const pf_machine *machine);
/* Readies the output for the frame that the board is in, or is about to start. */
void machine_follow_video(pf_machine *machine);
/* Takes the ROM images, if their sizes suit. The second may have no data. */
bool machine_install_roms(pf_machine *machine, pf_bytes rom, pf_bytes ext_rom, pf_error *error);
/* Takes a copy of both; either may have no data. */
bool machine_install_program(pf_machine *machine, board_program program, pf_bytes symbol_file,
                             pf_error *error);
/* Takes a copy of both; either may be NULL or empty. */
bool machine_install_start(pf_machine *machine, const char *start, const char *arguments,
                           pf_error *error);
/* Replaces its source files with copies of these, or on failure keeps them. */
bool machine_keep_texts(pf_machine *machine, pf_bytes texts, pf_bytes earlier, pf_error *error);
/* Holds the volume, if there is one. */
bool machine_install_volume(pf_machine *machine, volume *files, pf_error *error);
/* Creates the board for the model, ROM, memory and demo, and powers it on. */
bool machine_build(pf_machine *machine, pf_error *error);
/* Does all of that from config->snapshot, then loads its state. */
bool machine_restore(pf_machine *machine, const pf_config *config, volume *files, pf_bytes *past,
                     pf_error *error);
/* `past` is an earlier snapshot of the same run, or empty. */
uint8_t *machine_save(pf_machine *machine, pf_bytes past, size_t *size, pf_error *error);
/* For a copy that will share the volume, which this only names. It has no source files. */
uint8_t *machine_save_without_volume(pf_machine *machine, size_t *size, pf_error *error);
/* Gives a restored machine the history that its snapshot's past leads to, if it does lead there. */
void machine_rebuild_history(pf_machine *machine, pf_bytes past);

/* A reset that can say why the program does not load. */
bool machine_power_on(pf_machine *machine, pf_error *error);
/* Fits a new machine's drives and fills them. If there is a set, config->disk is its first. */
bool machine_install_disks(pf_machine *machine, const pf_config *config, pf_error *error);
bool machine_change_disk(pf_machine *machine, const pf_event *event, pf_error *error);

/* For a snapshot of it, with what that does not carry. */
pf_config machine_config(const pf_machine *machine, pf_bytes snapshot, uint32_t history_frames);
pf_machine *machine_clone(pf_machine *machine, uint32_t history_frames, pf_error *error);

/* All that running changes, but for the output. The first is false when out of memory. */
bool machine_save_keyframe(pf_machine *machine, keyframe *kept, const keyframe *previous);
bool machine_load_keyframe(pf_machine *machine, const keyframe *kept, pf_error *error);

/* Applies an event without telling the history. */
bool machine_perform(pf_machine *machine, const pf_event *event, pf_error *error);

/* Performs a PF_EVENT_REGISTERS. */
bool machine_set_registers(pf_machine *machine, const pf_event *event, pf_error *error);
uint32_t machine_moment(const pf_machine *machine);

/* What a halted machine shows of its CPU in place of the ROM's handler, or NULL. */
static inline const crash_site *machine_crash(const pf_machine *machine) {
    return machine->crash.is_found && machine->model->halt_reason(machine->board) ? &machine->crash
                                                                                  : NULL;
}

/* As pf_machine_status gives them, for callers that ask too often to wait for the rest. */
static inline uint64_t machine_time(const pf_machine *machine) {
    return machine->model->time(machine->board);
}

static inline uint32_t machine_pc(const pf_machine *machine) {
    if (machine_crash(machine))
        return machine->crash.pc;
    return machine->model->pc ? machine->model->pc(machine->board) : 0;
}

/* The first of pf_machine_registers. Naming the chips' too takes a hundred times as long. */
size_t machine_cpu_registers(pf_machine *machine, pf_register *registers);

/* Points `frame` at as much of the output as is its own. */
void machine_show_output(pf_machine *machine);

bool machine_set_params(pf_machine *machine, const pf_setting *settings, size_t count,
                        pf_error *error);

#endif
