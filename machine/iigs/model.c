/* The IIgs as a model of the library. */
#include "base/error.h"
#include "base/sizes.h"
#include "formats/volumes/prodos_image.h"
#include "iigs/chipset/audio.h"
#include "iigs/chipset/iigs.h"
#include "iigs/core/fast/fast.h"
#include "iigs/core/trace.h"
#include "iigs/devices/joystick.h"
#include "iigs/devices/keyboard.h"
#include "iigs/devices/mouse.h"
#include "iigs/inspect/debug.h"
#include "iigs/inspect/inspector.h"
#include "iigs/os/bootable.h"
#include "iigs/os/export.h"
#include "iigs/os/files/files.h"
#include "iigs/os/loader.h"
#include "iigs/os/outcome.h"
#include "iigs/os/services.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    BANK_KB = IIGS_BANK_SIZE / KIB,
    MIN_FAST_KB = 1024,
    MAX_FAST_KB = 8192,
    SLOW_KB = IIGS_SLOW_RAM_SIZE / KIB,
    BORDER_WIDTH = IIGS_BORDER_CYCLES * IIGS_CYCLE_WIDTH,
};

_Static_assert(IIGS_MAX_STEP_TICKS < IIGS_PICTURE_START * IIGS_SLOW_TICKS,
               "a frame's last step must end before the next picture starts");

static bool check_memory(pf_memory *memory, pf_error *error) {
    if (memory->chip_kb)
        return error_set(error, "the iigs has no chip RAM, so leave out chip_kb; fast_kb sets the "
                                "size of its RAM");
    if (memory->slow_kb && memory->slow_kb != SLOW_KB)
        return error_set(error, "slow_kb is always %d on the iigs, not %" PRIu32, SLOW_KB,
                         memory->slow_kb);
    uint32_t fast_kb = memory->fast_kb ? memory->fast_kb : MIN_FAST_KB;
    if (fast_kb < MIN_FAST_KB || fast_kb > MAX_FAST_KB || fast_kb % BANK_KB)
        return error_set(error,
                         "fast_kb on the iigs must be a multiple of %d from %d to %d, not %" PRIu32,
                         BANK_KB, MIN_FAST_KB, MAX_FAST_KB, fast_kb);
    *memory = (pf_memory){.slow_kb = SLOW_KB, .fast_kb = fast_kb};
    return true;
}

static void destroy(void *board) {
    iigs *gs = board;
    free(gs->fast);
    free(gs->fast_ram);
    free(gs);
}

static void *create(const board_setup *setup) {
    iigs *gs = calloc(1, sizeof *gs);
    if (!gs)
        return NULL;
    gs->setup = *setup;
    gs->services = &iigs_services;
    gs->fast_ram_size = (size_t)setup->memory.fast_kb * KIB;
    gs->fast_ram = calloc(1, gs->fast_ram_size);
    if (setup->core == PF_CORE_FAST)
        gs->fast = iigs_fast_create(gs);
    if (!gs->fast_ram || (setup->core == PF_CORE_FAST && !gs->fast)) {
        destroy(gs);
        return NULL;
    }
    return gs;
}

/* RAM that is only ever read takes none of the host's memory. */
static void clear_ram(uint8_t *ram, size_t size) {
    static const uint8_t zeros[KIB];
    for (size_t start = 0; start < size; start += sizeof zeros)
        if (memcmp(ram + start, zeros, sizeof zeros) != 0)
            memset(ram + start, 0, sizeof zeros);
}

static void power_on(void *board) {
    iigs *gs = board;
    w65816_power_on(&gs->cpu);
    iigs_switches_power_on(&gs->switches);
    iigs_input_power_on(&gs->input);
    iigs_adb_power_on(&gs->adb);
    iigs_rtc_power_on(&gs->rtc);
    iigs_doc_power_on(&gs->doc);
    gs->glu = (iigs_glu){.control = IIGS_GLU_VOLUME};
    gs->bus = (iigs_bus){0};
    gs->io = (iigs_io){.text = true};
    gs->vgc = (iigs_vgc){0};
    gs->handover = (iigs_handover){0};
    gs->call = (host_call){0};
    gs->file_system = (iigs_file_system){0};
    clear_ram(gs->fast_ram, gs->fast_ram_size);
    clear_ram(gs->slow_ram, sizeof gs->slow_ram);
}

/* A ROM has no signature, but its reset vector must lead to where ROM shows in bank 0. */
static pf_file_type identify(pf_bytes file, file_evidence evidence) {
    enum { RESET_PAGE_FROM_END = 3, FIRST_ROM_PAGE = 0xC0 };
    if (prodos_image_format(file))
        return (pf_file_type){.kind = PF_FILE_VOLUME, .format = prodos_image_format(file)};
    if (prodos_image_has_boot_block(file))
        return (pf_file_type){.kind = PF_FILE_VOLUME, .format = "Apple disk image"};
    if (evidence == FILE_BY_SIZE &&
        (file.size == IIGS_ROM_01_SIZE || file.size == IIGS_ROM_03_SIZE) &&
        file.data[file.size - RESET_PAGE_FROM_END] >= FIRST_ROM_PAGE)
        return (pf_file_type){.kind = PF_FILE_ROM, .format = "ROM image"};
    return (pf_file_type){0};
}

/* A program expects the display and the sound chip as Apple's firmware leaves it. */
static bool load(void *board, pf_error *error) {
    enum { WHITE_ON_BLUE = 0xF6 };
    iigs *gs = board;
    gs->io.tbcolor = WHITE_ON_BLUE;
    gs->io.an3 = true;
    gs->doc.last_enabled = IIGS_DOC_OSCILLATORS - 1;
    return iigs_loader_load(gs, error);
}

/* ---- Running ---- */

static void describe_halt(iigs *gs) {
    if (w65816_is_stopped(&gs->cpu))
        iigs_outcome_explain_stop(gs, &gs->halt_reason);
}

static bool run(void *board, uint64_t until, pf_frame *frame) {
    iigs *gs = board;
    uint64_t start = gs->bus.frame * IIGS_FRAME_TICKS;
    uint32_t end = until - start < IIGS_FRAME_TICKS ? (uint32_t)(until - start) : IIGS_FRAME_TICKS;

    iigs_bus_map_carried(gs);
    bool observed = iigs_is_observed(gs);
    if (gs->fast && (!observed || gs->setup.probe->filter))
        iigs_fast_run(gs->fast, end);
    while (gs->bus.tick < end && (!observed || iigs_trace_step(gs)))
        iigs_bus_step(gs);
    describe_halt(gs);
    if (gs->bus.tick < IIGS_FRAME_TICKS)
        return false;

    /* The next frame opens with blanking, so the video has missed nothing in the carried ticks. */
    iigs_bus_finish_frame(&gs->bus, frame);
    gs->vgc.cycle = 0;
    frame->window = iigs_model.geometry.usual_window;
    return true;
}

static uint64_t board_time(const void *board) {
    return iigs_time(board);
}

static uint32_t board_pc(const void *board) {
    return iigs_pc(board);
}

static void clear_ahead(void *board) {
    iigs_vgc_clear_ahead(board);
}

static const char *halt_reason(const void *board) {
    const iigs *gs = board;
    return w65816_is_stopped(&gs->cpu) ? gs->halt_reason.message : NULL;
}

static void describe(const void *board, pf_status *status) {
    const iigs *gs = board;
    int tick = (int)gs->bus.tick;
    status->beam =
        (pf_beam){tick / IIGS_ROW_TICKS, tick % IIGS_ROW_TICKS, {IIGS_ROW_TICKS, IIGS_ROW_TICKS}};
    iigs_outcome_describe(board, &status->program);
}

/* ---- From outside ---- */

static uint8_t peek(void *board, uint32_t address) {
    iigs_target target = iigs_memory_decode(board, address, IIGS_READ);
    return iigs_memory_peek(board, &target, address);
}

/* A poke goes where a peek looks, so that it reads back, and is shadowed as a write there is. */
static iigs_target poke_target(const iigs *gs, uint32_t address) {
    iigs_target target = iigs_memory_decode(gs, address, IIGS_READ);
    if (target.device == IIGS_DEVICE_FAST_RAM)
        return iigs_memory_fast_ram(gs, target.offset, IIGS_WRITE);
    return target;
}

static bool is_ram(void *board, uint32_t address) {
    iigs_device device = poke_target(board, address).device;
    return device == IIGS_DEVICE_FAST_RAM || device == IIGS_DEVICE_SLOW_RAM;
}

static void poke(void *board, uint32_t address, uint8_t value) {
    iigs_target target = poke_target(board, address);
    iigs_memory_store(board, &target, value);
}

static void store_param(void *board, uint32_t address, uint16_t value) {
    iigs *gs = board;
    if (address >= gs->fast_ram_size - 1)
        return;
    gs->fast_ram[address] = (uint8_t)value;
    gs->fast_ram[address + 1] = value >> 8;
}

static void move_joystick(void *board, pf_joystick joystick) {
    iigs_joystick_move(&((iigs *)board)->input, joystick);
}

static bool press_key(void *board, const char *code, bool down) {
    return iigs_keyboard_press(board, code, down);
}

static void move_mouse(void *board, pf_mouse mouse) {
    iigs_mouse_move(&((iigs *)board)->adb.mouse, mouse);
}

static void visit_peripherals(iigs *gs, state_io *io) {
    state_enter(io, "adb");
    iigs_adb_visit(&gs->adb, io);
    state_leave(io);
    state_enter(io, "rtc");
    iigs_rtc_visit(&gs->rtc, io);
    state_leave(io);
    state_enter(io, "glu");
    iigs_glu_visit(&gs->glu, io);
    state_leave(io);
    state_enter(io, "doc");
    iigs_doc_visit(&gs->doc, io);
    state_leave(io);
}

static void visit(void *board, state_io *io) {
    iigs *gs = board;
    state_enter(io, "cpu");
    w65816_visit(&gs->cpu, io);
    state_leave(io);
    state_enter(io, "bus");
    iigs_bus_visit(&gs->bus, io);
    state_leave(io);
    state_enter(io, "switches");
    iigs_switches_visit(&gs->switches, io);
    state_leave(io);
    state_enter(io, "io");
    iigs_io_visit(&gs->io, io);
    state_leave(io);
    state_enter(io, "vgc");
    iigs_vgc_visit(&gs->vgc, io);
    state_leave(io);
    state_enter(io, "input");
    iigs_input_visit(&gs->input, io);
    state_leave(io);
    if (state_version(io) >= 2)
        visit_peripherals(gs, io);
    if (state_is_loading(io))
        gs->doc.cycle = iigs_doc_cycles_by(iigs_time(gs));
    state_enter(io, "handover");
    iigs_handover_visit(&gs->handover, io);
    state_leave(io);
    host_call_visit(&gs->call, io);
    state_enter(io, "file_system");
    iigs_file_system_visit(&gs->file_system, io);
    state_leave(io);
    state_memory(io, "fast_ram", gs->fast_ram, gs->fast_ram_size);
    state_memory(io, "slow_ram", gs->slow_ram, sizeof gs->slow_ram);

    bool between_frames = gs->vgc.cycle == 0 && gs->bus.tick <= IIGS_MAX_STEP_TICKS;
    state_require(io, between_frames || gs->vgc.cycle == iigs_vgc_cycles_by(gs->bus.tick),
                  "the beam's position");
    if (state_is_loading(io))
        describe_halt(gs);
}

static const char *const owners[IIGS_OWNERS] = {
    [IIGS_FAST] = "fast", [IIGS_SLOW] = "slow",       [IIGS_SHADOW] = "shadow",
    [IIGS_SYNC] = "sync", [IIGS_REFRESH] = "refresh", [IIGS_IDLE] = "idle",
};

static const char *const views[] = {"screen"};

const model iigs_model = {
    .info =
        {
            .name = "iigs",
            .title = "Apple IIgs",
            .unit = "tick",
            .ticks_per_second = IIGS_TICKS_PER_SECOND,
            .owners = owners,
            .owner_count = IIGS_OWNERS,
            .views = views,
            .view_count = 1,
            .pixel_aspect = 5.0 / 6,
            .bus_map = {-IIGS_PIXELS_START * IIGS_CYCLE_WIDTH, -IIGS_BORDER_ROWS,
                        (double)IIGS_CYCLE_WIDTH / IIGS_SLOW_TICKS},
            .has_keyboard = true,
            .has_mouse = true,
            .has_sound = true,
            .video = PF_VIDEO_NTSC,
        },
    .geometry =
        {
            .full = {-BORDER_WIDTH, -IIGS_BORDER_ROWS, IIGS_SCREEN_WIDTH + 2 * BORDER_WIDTH,
                     IIGS_PICTURE_ROWS},
            .usual_window = {0, 0, IIGS_SCREEN_WIDTH, IIGS_SCREEN_LINES},
            .bus_columns = IIGS_ROW_TICKS,
            .max_bus_lines = IIGS_ROWS,
        },
    .sound = &iigs_audio_circuit,
    .rom_sizes = {IIGS_ROM_01_SIZE, IIGS_ROM_03_SIZE},
    .exports = iigs_exports,
    .check_memory = check_memory,
    .create = create,
    .destroy = destroy,
    .power_on = power_on,
    .identify = identify,
    .program_format = iigs_loader_format,
    .read_volume = prodos_image_read,
    .volume_program = iigs_volume_program,
    .volume_boots = iigs_volume_boots,
    .load = load,
    .describe = describe,
    .run = run,
    .time = board_time,
    .clear_ahead = clear_ahead,
    .halt_reason = halt_reason,
    .peek = peek,
    .is_ram = is_ram,
    .poke = poke,
    .store_param = store_param,
    .joystick = move_joystick,
    .key = press_key,
    .mouse = move_mouse,
    .inspector = &iigs_inspector,
    .register_rows = iigs_register_rows,
    .pc = board_pc,
    .list_registers = iigs_list_registers,
    .mode = iigs_mode,
    .disassemble = {iigs_disassemble},
    .visit = visit,
};
