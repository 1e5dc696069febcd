/* The Amiga 500, 600 and 1200 as models. */
#include "amiga/chipset/agnus/beam.h"
#include "amiga/core/amiga.h"
#include "amiga/devices/audio_output.h"
#include "amiga/inspect/debug.h"
#include "amiga/inspect/inspector.h"
#include "amiga/media/hard_disk.h"
#include "amiga/os/bootable.h"
#include "amiga/os/export/export.h"
#include "amiga/os/identify.h"
#include "amiga/os/loader.h"
#include "amiga/os/search/search.h"
#include "amiga/os/services.h"
#include "amiga/os/spin_watch.h"

#include <stdlib.h>

enum { PAL_SLOTS_PER_SECOND = 3546895, NTSC_SLOTS_PER_SECOND = 3579545 };
enum { SMALL_ROM = 256 * 1024, LARGE_ROM = 512 * 1024 };

static const char *const owners[OWNER_COUNT] = {
    "refresh", "disk", "audio", "sprite", "bitplane", "copper", "blitter", "cpu", "idle",
};

static const char *const views[VIEW_COUNT] = {"screen", "playfield1", "playfield2"};

static void destroy(void *opaque) {
    amiga *board = opaque;
    search_free(board);
    drives_free(&board->devices.drives);
    memory_free(&board->memory);
    free(board);
}

static chip_revision revision_of(pf_chip chip) {
    return chip == PF_CHIP_AGA ? REVISION_AGA : chip == PF_CHIP_ECS ? REVISION_ECS : REVISION_OCS;
}

static void *create(const board_setup *setup, cpu_kind cpu) {
    const amiga_core *core =
        setup->core == PF_CORE_REFERENCE ? &amiga_reference_core : &amiga_fast_core;
    amiga *board = calloc(1, core->board_size);
    if (!board)
        return NULL;
    board->parts =
        (amiga_parts){cpu, {revision_of(setup->chipset.agnus), revision_of(setup->chipset.denise)}};
    board->core = core;
    board->setup = setup;
    board->services = &amiga_services;
    if (!memory_allocate(&board->memory, setup)) {
        destroy(board);
        return NULL;
    }
    return board;
}

static void *create_with_68000(const board_setup *setup) {
    return create(setup, CPU_68000);
}

static void *create_with_68020(const board_setup *setup) {
    return create(setup, CPU_68EC020);
}

static void power_on(void *opaque) {
    amiga_power_on(opaque);
}

static void run_on(amiga *board, const amiga_core *core, uint64_t until) {
    const amiga_core *usual = board->core;
    board->core = core;
    board->until = until;
    if (!amiga_run_is_over(board))
        core->run(board);
    board->core = usual;
}

/* The fast core stops at a line of a length that a program chose, and the other one goes on. */
static bool run(void *opaque, uint64_t until, pf_frame *frame) {
    amiga *board = opaque;
    board->frame = frame;
    board->frame_finished = false;
    const probe *tap = board->setup->probe;
    board->observed = tap->observer != NULL;
    board->filter = board->observed && board->core != &amiga_reference_core ? tap->filter : NULL;
    board->steps = board->filter ? tap->steps : NULL;
    bool traces_all = board->observed && !board->filter;
    if (!traces_all && picture_has_standard_lines(&board->chips)) {
        run_on(board, board->core, until);
        /* A log already has the start of a blit that still waits. */
        board->trace.blit_waits_to_start |=
            board->steps && board->chips.blitter.phase == BLITTER_START;
    }
    board->filter = NULL;
    board->steps = NULL;
    if (traces_all || (!picture_has_standard_lines(&board->chips) && !tap->stop))
        run_on(board, &amiga_reference_core, until);
    if (board->frame_finished) {
        search_for_symbols(board);
        spin_watch_frame(board, frame);
    }
    return board->frame_finished;
}

static uint64_t current_time(const void *opaque) {
    const amiga *board = opaque;
    return agnus_time(&board->chips.agnus);
}

static uint32_t current_pc(const void *opaque) {
    const amiga *board = opaque;
    return board->cpu.m68k.pc & M68K_ADDRESS_MASK;
}

static const char *halt_reason(const void *opaque) {
    const amiga *board = opaque;
    return m68k_is_halted(&board->cpu.m68k)
               ? "double fault: the CPU met an address error while it took another, or a reset"
               : handover_halt_reason(&board->handover);
}

static uint8_t peek(void *opaque, uint32_t address) {
    const amiga *board = opaque;
    uint16_t word = memory_peek(board, memory_region_at(&board->memory, address), address & ~1U);
    return (uint8_t)(address % 2 ? word : word >> 8);
}

/* The overlay hides chip RAM from the CPU only, so a user can fill it before the first frame. */
static uint8_t *ram_at(const amiga *board, uint32_t address) {
    memory_region region =
        address < MEMORY_CHIP_SPACE ? REGION_CHIP : memory_region_at(&board->memory, address);
    return memory_ram_at(&board->memory, region, address);
}

static bool is_ram(void *opaque, uint32_t address) {
    return ram_at(opaque, address) != NULL;
}

static void poke(void *opaque, uint32_t address, uint8_t value) {
    *ram_at(opaque, address) = value;
}

static void store_param(void *opaque, uint32_t address, uint16_t value) {
    const amiga *board = opaque;
    chip_ram_set_word(&board->chips.ram, address, value);
}

static void joystick(void *opaque, pf_joystick stick) {
    amiga *board = opaque;
    ports_move_joystick(&board->devices.ports, stick);
}

static void mouse(void *opaque, pf_mouse movement) {
    amiga *board = opaque;
    ports_move_mouse(&board->devices.ports, movement);
}

static bool key(void *opaque, const char *code, bool down) {
    amiga *board = opaque;
    return keyboard_press(&board->devices.keyboard, &board->chips, code, down);
}

static bool load(void *opaque, pf_error *error) {
    return loader_load(opaque, error);
}

static drives *drives_of(void *opaque) {
    amiga *board = opaque;
    return &board->devices.drives;
}

static void fit_drives(void *board, unsigned count) {
    drives_of(board)->external_count = (uint8_t)(count - 1);
}

static bool change_disk(void *board, unsigned place, pf_file file, bool write_protected,
                        pf_error *error) {
    return drives_change_disk(drives_of(board), place, file, write_protected, error);
}

static void swap_disk(void *board, unsigned drive_number, unsigned number, bool write_protected) {
    drives_swap_disk(drives_of(board), drive_number, number, write_protected);
}

static uint8_t *save_disk(void *board, unsigned place, size_t *size, pf_error *error) {
    return drives_save_disk(drives_of(board), place, size, error);
}

static const model_floppies floppies = {fit_drives, change_disk, swap_disk, save_disk};

/* A picture as high as NTSC's has its usual window, whichever standard the machine started in. */
static void fit_geometry(const void *opaque, output_geometry *geometry) {
    const amiga *board = opaque;
    bool is_ntsc = board->chips.window.full.y == NTSC_PICTURE_TOP;
    const model *standard = is_ntsc ? a500_model.other_video : &a500_model;
    geometry->full = standard->geometry.full;
    geometry->usual_window = standard->geometry.usual_window;
    picture_fit_geometry(&board->chips, geometry);
}

static const output_geometry programmed_room = {
    .full = {0, 0, PICTURE_RIGHT - PICTURE_LEFT, BEAM_MOST_LINES},
    .bus_columns = BEAM_MOST_SLOTS,
    .max_bus_lines = BEAM_MOST_LINES + 1,
};

static pf_model_hint model_hint(const chipset *chips) {
    static const char *const models[REVISION_COUNT] = {
        [REVISION_ECS] = "a600", [REVISION_AGA] = "a1200"};
    unmet_need need = unmet_need_of(chips);
    return (pf_model_hint){models[need.revision], need.reason};
}

/* A monitor spreads any line over its width, and any frame over its height. */
static double widening(const agnus *beam, pf_video video) {
    int usual_lines = video == PF_VIDEO_NTSC ? NTSC_SHORT_FRAME_LINES : PAL_SHORT_FRAME_LINES;
    return (double)(beam->short_frame_lines * PAL_LINE_SLOTS) /
           (usual_lines * beam->short_line_slots);
}

static void describe(const void *opaque, pf_status *status) {
    const amiga *board = opaque;
    const agnus *beam = &board->chips.agnus;
    status->beam = (pf_beam){.row = beam->v, .column = beam->h};
    status->beam.row_ticks[beam->v % 2] = beam->line_slots;
    status->beam.row_ticks[1 - beam->v % 2] = agnus_next_line_slots(beam);
    status->pixel_aspect *= widening(beam, status->model->video);
    status->model_hint = model_hint(&board->chips);
    status->notice = handover_notice(&board->handover);
    drives_describe(&board->devices.drives, status);
    loader_describe(opaque, &status->program);
}

static void visit(void *opaque, state_io *io) {
    amiga_visit(opaque, io);
}

static const char a1200_timing_note[] =
    "Chip DMA is slot-exact. The 68020 is within 4% of a real A1200 in 68 timings of cached "
    "loops. Its timing is approximate for uncached code, ROM, fast RAM and the CIAs.";

/* clang-format off */
#define ANY_AMIGA \
    .info.unit = "slot", .info.owners = owners, .info.owner_count = OWNER_COUNT, \
    .info.views = views, .info.view_count = VIEW_COUNT, .info.bus_map.column_width = 2, \
    .info.has_keyboard = true, .info.has_mouse = true, .info.has_drive = true, \
    .info.has_sound = true, .info.big_endian = true, .rom_sizes = {SMALL_ROM, LARGE_ROM}, \
    .takes_ext_rom = true, .exports = amiga_exports, .destroy = destroy, .power_on = power_on, \
    .program_format = loader_program_format, .load = load, .describe = describe, .run = run, \
    .time = current_time, .pc = current_pc, .list_registers = amiga_list_registers, \
    .disassemble = {amiga_disassemble_cpu, amiga_disassemble_copper}, .halt_reason = halt_reason, \
    .peek = peek, .is_ram = is_ram, .poke = poke, .store_param = store_param, \
    .joystick = joystick, .key = key, .mouse = mouse, .floppies = &floppies, \
    .visit = visit, .identify = amiga_identify, .check_disk = adf_check, \
    .read_volume = hard_disk_read, .finds_later = search_is_needed_for, \
    .volume_program = amiga_volume_program, .volume_boots = amiga_volume_boots, \
    .fit_geometry = fit_geometry, .programmed_room = &programmed_room, \
    .sound = &amiga_audio_output

#define WITH_68000 \
    ANY_AMIGA, .create = create_with_68000, .register_rows = amiga_ocs_register_rows, \
    .ecs_register_rows = amiga_ecs_register_rows, .inspector = &a500_inspector, \
    .info.successor = "a1200"

#define A500 \
    WITH_68000, .info.name = "a500", .info.title = "Amiga 500", \
    .info.chipset = {PF_CHIP_OCS, PF_CHIP_OCS}, .check_memory = memory_check_a500

#define A600 \
    WITH_68000, .info.name = "a600", .info.title = "Amiga 600", \
    .info.chipset = {PF_CHIP_ECS, PF_CHIP_ECS}, .check_memory = memory_check_a600

#define A1200 \
    ANY_AMIGA, .info.name = "a1200", .info.title = "Amiga 1200", \
    .info.chipset = {PF_CHIP_AGA, PF_CHIP_AGA}, .info.timing_note = a1200_timing_note, \
    .create = create_with_68020, .check_memory = memory_check_a1200, \
    .register_rows = amiga_aga_register_rows, .inspector = &a1200_inspector

/* Square pixels pass at 7.375 MHz, and these at 7.094. */
#define PAL \
    .info.video = PF_VIDEO_PAL, .info.ticks_per_second = PAL_SLOTS_PER_SECOND, \
    .info.pixel_aspect = 1.04, .geometry.usual_window = {0x81, 44, 320, 256}, \
    .geometry.full = {PICTURE_LEFT, PICTURE_TOP, PICTURE_RIGHT - PICTURE_LEFT, \
                      PAL_SHORT_FRAME_LINES - PICTURE_TOP}, \
    .geometry.bus_columns = PAL_LINE_SLOTS, .geometry.max_bus_lines = PAL_LONG_FRAME_LINES

/* Square pixels pass at 6.136 MHz, and these at 7.159. */
#define NTSC \
    .info.video = PF_VIDEO_NTSC, .info.ticks_per_second = NTSC_SLOTS_PER_SECOND, \
    .info.pixel_aspect = 0.857, .geometry.usual_window = {0x81, 44, 320, 200}, \
    .geometry.full = {PICTURE_LEFT, NTSC_PICTURE_TOP, PICTURE_RIGHT - PICTURE_LEFT, \
                      NTSC_SHORT_FRAME_LINES - NTSC_PICTURE_TOP}, \
    .geometry.bus_columns = NTSC_LONG_LINE_SLOTS, .geometry.max_bus_lines = NTSC_LONG_FRAME_LINES, \
    .geometry.has_short_lines = true
/* clang-format on */

static const model ntsc_a500 = {A500, NTSC, .other_video = &a500_model};
static const model ntsc_a600 = {A600, NTSC, .other_video = &a600_model};
static const model ntsc_a1200 = {A1200, NTSC, .other_video = &a1200_model};

const model a500_model = {A500, PAL, .other_video = &ntsc_a500};
const model a600_model = {A600, PAL, .other_video = &ntsc_a600};
const model a1200_model = {A1200, PAL, .other_video = &ntsc_a1200};
