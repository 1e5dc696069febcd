/* Starts each kind of program on its way. The hand-over port tells the ROM of it. */
#include "amiga/os/loader.h"

#include "amiga/core/amiga.h"
#include "amiga/media/dos_disk.h"
#include "amiga/os/absolute.h"
#include "amiga/os/bootable.h"
#include "amiga/os/dos_interface.h"
#include "amiga/os/files.h"
#include "amiga/os/guest_memory.h"
#include "amiga/os/hunk.h"
#include "amiga/os/search/search.h"
#include "amiga/os/startup.h"
#include "base/error.h"
#include "board/file_store.h"
#include "formats/elf.h"
#include "formats/symbol_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char hunk_format[] = "hunk executable";

const char *loader_program_format(pf_bytes file) {
    if (hunk_matches(file))
        return hunk_format;
    return elf_is_for_68000(file) ? "68000 ELF file" : NULL;
}

static void hand_over(handover *port, uint8_t kind, const placement *place, const char *name) {
    port->kind = kind;
    port->entry = place->entry;
    for (size_t i = 0; i < HANDOVER_RAM_KINDS; i++) {
        port->ranges[2 * i] = place->banks[i].taken.start;
        port->ranges[2 * i + 1] = place->banks[i].taken.end;
    }
    snprintf(port->name, sizeof port->name, "%s", name);
}

static bool place_program(placement *place, const board_program *program, pf_error *error) {
    pf_bytes file = program->file.bytes;
    if (program->raw)
        return absolute_place_raw(place, file, program->load_address, error);
    if (elf_is_for_68000(file))
        return absolute_place_elf(place, file, error);
    ram_bank *chip = &place->banks[HANDOVER_CHIP];
    placement_restrict(chip,
                       (ram_range){HANDOVER_LOW_RESERVE, chip->whole.end - HANDOVER_HIGH_RESERVE});
    return hunk_place(place, file, error);
}

static bool has_segments(const board_program *program) {
    return !program->raw && hunk_matches(program->file.bytes);
}

static bool check_for_user_rom(const board_setup *setup, pf_error *error) {
    if (!has_segments(&setup->program))
        return error_set(error,
                         "only the built-in ROM starts %s; leave out rom, or give a hunk "
                         "executable or a disk",
                         setup->program.raw ? "a raw binary" : "an ELF file");
    pf_bytes file = setup->program.file.bytes;
    return hunk_check(file, error) &&
           search_add_symbol_file(setup->symbols, setup->symbol_file, file, NULL, error);
}

/* A disk stays in through a reset, be it this one with the program's writes or a later one. */
static bool put_in_drive(amiga *board, pf_error *error) {
    pf_file program = board->setup->program.file;
    pf_drive status = {0};
    drive_describe(&board->devices.drives.bays[0], &status);
    if (status.name)
        return true;
    pf_error cause;
    size_t size;
    uint8_t *adf =
        dos_disk_write_program("program", program.bytes, board->handover.arguments, &size, &cause);
    if (!adf)
        return error_set(error,
                         "with a rom the program goes on a disk, but %s; pack it, or leave out rom",
                         cause.message);
    bool inserted = drives_change_disk(&board->devices.drives, 0,
                                       (pf_file){"program.adf", {adf, size}}, false, error);
    free(adf);
    return inserted;
}

/* Leaves the program in RAM, or one with overlays for the ROM's LoadSeg. */
static bool place_for_rom(amiga *board, const board_program *program, pf_error *error) {
    placement place = placement_start(board);
    uint8_t kind = has_segments(program) ? HANDOVER_SEGMENTS : HANDOVER_RAW;
    if (kind == HANDOVER_SEGMENTS && hunk_has_overlays(program->file.bytes))
        kind = program == &board->setup->program ? HANDOVER_OVERLAYS : HANDOVER_FILES;
    else if (!place_program(&place, program, error))
        return false;
    hand_over(&board->handover, kind, &place, program->file.name);
    bool may_have_elf_file = board->setup->files && !place.symbols->is_provisional;
    for (size_t i = 0; may_have_elf_file && i < HANDOVER_RAM_KINDS; i++)
        search_new_hunk(board, place.banks[i].taken);
    return true;
}

static bool pass_arguments(handover *port, const char *arguments, pf_error *error) {
    uint8_t line[HANDOVER_TEXT_SIZE];
    guest_text_of(arguments ? arguments : "", line, sizeof line);
    if (strlen((const char *)line) + sizeof "\n" > sizeof port->arguments)
        return error_set(error, "an Amiga program takes up to 254 characters of arguments");
    snprintf(port->arguments, sizeof port->arguments, "%.254s\n", (const char *)line);
    return true;
}

/* The program is placed at once, so that its symbols are there before the first frame. */
static bool start_from_files(amiga *board, const char *path, pf_error *error) {
    board_program program = {.file.name = path};
    file_id id = FILE_ROOT;
    file_tree_find(&board->setup->files->tree, FILE_ROOT, path, &id);
    uint8_t *bytes = files_read_whole(board, id + HOST_ROOT_KEY, &program.file.bytes.size);
    program.file.bytes.data = bytes;
    bool started = bytes && hunk_matches(program.file.bytes)
                       ? place_for_rom(board, &program, error)
                       : error_set(error, "\"%.80s\" is no hunk executable", path);
    board->handover.from_disk = started;
    free(bytes);
    return started;
}

/* With a volume, the hard disk's ROM starts what the port names. Otherwise a disk must. */
static bool load_for_user_rom(amiga *board, pf_error *error) {
    const board_setup *setup = board->setup;
    handover *port = &board->handover;
    bool has_program = setup->program.file.bytes.data;
    if ((has_program && !check_for_user_rom(setup, error)) ||
        !pass_arguments(port, setup->arguments, error))
        return false;
    if (!setup->files)
        return has_program
                   ? put_in_drive(board, error)
                   : error_set(
                         error,
                         "your ROM runs a disk's own startup-sequence; leave out rom or start");
    const char *name = has_program ? setup->program.file.name : setup->start ? setup->start : "";
    if (strlen(name) >= sizeof port->name)
        return error_set(error, "the path in start is longer than AmigaDOS's 255 characters");
    snprintf(port->name, sizeof port->name, "%s", name);
    port->kind = has_program ? HANDOVER_OVERLAYS : HANDOVER_FILES;
    return has_program || !setup->symbol_file.data || hunk_matches(setup->symbol_file) ||
           elf_has_signature(setup->symbol_file) ||
           symbol_file_read(setup->symbols, setup->symbol_file, NULL, 0, error);
}

bool loader_load(amiga *board, pf_error *error) {
    const board_setup *setup = board->setup;
    const board_program *program = &setup->program;
    handover *port = &board->handover;
    bool has_program = program->file.bytes.data;
    if (has_program && !program->raw && !loader_program_format(program->file.bytes))
        return error_set(error, "the program is neither a hunk executable nor a 68000 ELF file");
    if (setup->has_user_rom)
        return load_for_user_rom(board, error);
    if (!pass_arguments(port, setup->arguments, error))
        return false;
    if (has_program)
        return place_for_rom(board, program, error);
    if (setup->start && strlen(setup->start) >= sizeof port->name)
        return error_set(error, "the path in start is longer than AmigaDOS's 255 characters");
    if (setup->start && setup->files)
        return start_from_files(board, setup->start, error);
    /* The ROM's shell does the rest, from the files or from the disk. */
    file_id script;
    if (setup->files && amiga_volume_boots(setup->files->original, &script))
        port->kind = HANDOVER_FILES;
    snprintf(port->name, sizeof port->name, "%s", setup->start ? setup->start : "");
    return true;
}

/* ---- For the ROM that version 1 snapshots carry ---- */

static placement start_in_free_ram(amiga *board) {
    const uint32_t *ranges = board->handover.ranges;
    placement place = placement_start(board);
    for (size_t i = 0; i < HANDOVER_RAM_KINDS; i++)
        placement_restrict(&place.banks[i], (ram_range){ranges[2 * i], ranges[2 * i + 1]});
    ram_range chip = place.banks[HANDOVER_CHIP].free;
    for (uint32_t address = chip.start; address < chip.end; address += 2)
        chipset_before_ram_write(&board->chips, address);
    return place;
}

static bool place_from_disk(amiga *board, const startup_program *program, pf_bytes file,
                            pf_error *error) {
    handover *port = &board->handover;
    placement place = start_in_free_ram(board);
    pf_error cause;
    symbols_clear(place.symbols);
    bool placed = hunk_place(&place, file, &cause);
    symbols_sort(place.symbols);
    if (!placed)
        return error_set(error, "the disk's program \"%.60s\" cannot start: %s", program->name,
                         cause.message);
    hand_over(port, HANDOVER_SEGMENTS, &place, program->name);
    memcpy(port->arguments, program->arguments, sizeof port->arguments);
    port->from_disk = true;
    port->ended = false;
    port->exit_code = 0;
    return true;
}

/* Places the program that the disk's startup-sequence names, in the port's ranges. */
bool loader_load_from_disk(amiga *board, pf_error *error) {
    size_t size;
    if (!board->devices.drives.bays[0].floppy.image)
        return error_set(error, "the drive is empty");
    uint8_t *adf = floppy_sectors(&board->devices.drives.bays[0].floppy, &size);
    if (!adf)
        return error_out_of_memory(error);
    startup_program program;
    uint8_t *file = startup_read_program((pf_bytes){adf, size}, &program, error);
    bool placed = file && place_from_disk(board, &program, (pf_bytes){file, program.size}, error);
    free(file);
    free(adf);
    return placed;
}

void loader_describe(const amiga *board, pf_program *program) {
    const handover *port = &board->handover;
    if (port->from_disk)
        *program = (pf_program){.name = port->name, .format = hunk_format};
    program->ended = port->ended;
    program->exit_code = (int32_t)port->exit_code;
}
