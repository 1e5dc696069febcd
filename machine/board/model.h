/*
 * What a model implements. A board is one computer of that model: its state, which holds no
 * pointers and is what `visit` walks, and beside it its memory and whatever its fast core caches.
 */
#ifndef BOARD_MODEL_H
#define BOARD_MODEL_H

#include "board/listing.h"
#include "board/markers.h"
#include "board/output.h"
#include "board/probe.h"
#include "board/registers.h"
#include "board/serial_log.h"
#include "board/sound.h"
#include "formats/file_tree.h"
#include "formats/symbols.h"
#include "playfield.h"
#include "state/state.h"

struct volume; /* see formats/volume.h */

/* The user's program. Its file has no data if there is none, and always a name if there is. */
typedef struct {
    pf_file file;
    bool raw;
    uint32_t load_address;
} board_program;

/* Every model is asked about a file's signature before any may go by its size. */
typedef enum { FILE_BY_SIGNATURE, FILE_BY_SIZE } file_evidence;

/* A way to write out a demo for a real machine, given its ROM and its parameters' values. */
typedef struct {
    const char *format;
    uint8_t *(*make)(pf_bytes rom, const pf_demo *demo, const int32_t *values, size_t *size,
                     pf_error *error);
} model_export;

/* The machine has checked each drive, number and place, which is as for pf_machine_save_disk_at. */
typedef struct {
    /* Before the board first runs. Until then it has one. */
    void (*fit)(void *board, unsigned drive_count);
    /* Copies a named ADF, or ejects if it has no data. A place in the set is filled only once. */
    bool (*change)(void *board, unsigned place, pf_file disk, bool write_protected,
                   pf_error *error);
    void (*swap)(void *board, unsigned drive, unsigned number, bool write_protected);
    uint8_t *(*save)(void *board, unsigned place, size_t *size, pf_error *error);
} model_floppies;

/* What the machine lends its board, for the board's whole life. */
typedef struct {
    pf_core core;
    pf_memory memory;
    pf_chipset chipset;
    pf_video video; /* at power-on */
    pf_bytes rom, ext_rom;
    bool has_user_rom; /* which a snapshot names but does not carry */
    board_program program;
    pf_bytes symbol_file;
    symbols *symbols;
    sound *sound;
    output *output;
    markers *markers;
    probe *probe;
    serial_log *serial;
    struct file_store *files; /* NULL without a volume; see file_store.h */
    /*
     * The path of the program to start, as the volume spells it, or as the user did if it is to be
     * found on the disk. NULL leaves it to the startup-sequence or the boot block.
     */
    const char *start;
    const char *arguments; /* UTF-8, without a line end; NULL if there are none */
} board_setup;

typedef struct model {
    pf_model info;
    output_geometry geometry;
    const sound_circuit *sound; /* NULL unless info.has_sound */
    size_t rom_sizes[2];
    bool takes_ext_rom;
    const struct model *other_video; /* the same model with the other standard, or NULL */
    const model_export *exports;     /* ends with a zeroed one; may be NULL */

    /* Fills in the defaults and refuses sizes that the model cannot have. */
    bool (*check_memory)(pf_memory *memory, pf_error *error);
    /* NULL when out of memory. `power_on` follows, before anything else. */
    void *(*create)(const board_setup *setup);
    void (*destroy)(void *board);
    /* Clears RAM and all state, and puts the beam at the start of a frame at time 0. */
    void (*power_on)(void *board);

    /* The kind and format of one of this model's disks or ROMs; otherwise zeros. May be NULL. */
    pf_file_type (*identify)(pf_bytes file, file_evidence evidence);
    /* Refuses a file that `identify` called a disk, if the drive cannot take it. */
    bool (*check_disk)(pf_bytes file, pf_error *error);
    /* Names the format of a program for this model by its first bytes or size; otherwise NULL. */
    const char *(*program_format)(pf_bytes file);
    /* Reads an image that `identify` called a volume. It comes finished. May be NULL. */
    struct volume *(*read_volume)(pf_bytes image, pf_error *error);
    /* Names the format of a volume's file if the model can start it; otherwise NULL. */
    const char *(*volume_program)(const struct volume *files, file_id id);
    /*
     * Whether the volume starts something by itself. If that is one program, it sets `program`; for
     * a script or a boot block it leaves it as FILE_ROOT. Both are NULL if it takes no volumes.
     */
    bool (*volume_boots)(const struct volume *files, file_id *program);
    /*
     * After each power_on, with a program or a volume: places what the ROM is to start, and adds
     * its symbols and the symbol file's. NULL if the model loads none.
     */
    bool (*load)(void *board, pf_error *error);
    /* Whether a symbol file must wait until the board finds its program in RAM. May be NULL. */
    bool (*finds_later)(pf_bytes symbol_file);
    /* Fills in the PC, the beam, the drive, and the program beyond setup's. May be NULL. */
    void (*describe)(const void *board, pf_status *status);

    /*
     * Runs as pf_machine_run_until does. On finishing a frame it fills in `total`, `used`,
     * `window` and `bus_lines` and returns true. Both cores stop at the same point.
     * While its probe has an observer, it reports there and obeys `stop`.
     */
    bool (*run)(void *board, uint64_t until, pf_frame *frame);
    uint64_t (*time)(const void *board);
    /*
     * Changes the model's geometry to that of the frame in progress, or between frames of the
     * next. NULL if no program can change it.
     */
    void (*fit_geometry)(const void *board, output_geometry *geometry);
    const output_geometry *programmed_room; /* the most that a frame needs with an ECS Agnus */
    /*
     * In mid-frame, blackens the pixels that the beam has yet to reach. If NULL, every frame that
     * may stop early has to start with all of its buffers cleared.
     */
    void (*clear_ahead)(void *board);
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
    void (*mouse)(void *board, pf_mouse mouse); /* NULL without one */
    const model_floppies *floppies;             /* NULL without a drive */

    /* For a debugger. Each may be NULL. */
    const struct inspector *inspector;     /* see board/inspector.h */
    const register_row *register_rows;     /* ends with a zeroed one */
    const register_row *ecs_register_rows; /* in their place, if either chip is ECS's */
    void (*list_registers)(const void *board, register_list *list);
    uint32_t (*pc)(const void *board);
    unsigned (*mode)(const void *board);
    void (*disassemble[PF_CODE_COPPER + 1])(const void *board, listing *code);

    /* Walks all state and RAM. After a load it also checks the state and drops its caches. */
    void (*visit)(void *board, state_io *io);
} model;

extern const model a500_model, a600_model, a1200_model;
extern const model iigs_model;

#endif
