/* What goes into a machine's snapshot and its digest. */
#include "base/error.h"
#include "base/sizes.h"
#include "runtime/catalog.h"
#include "runtime/file_kind.h"
#include "runtime/machine.h"
#include "state/state_io.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What must be known before there is a board to load into. */
typedef struct {
    const char *model;
    pf_memory memory;
    pf_chipset chipset; /* the default for a chip that is the model's own */
    bool has_user_rom;
    uint8_t video;
    const char *rom_hash, *ext_rom_hash;
    pf_bytes rom;
    board_program program;
    pf_bytes symbol_file;
    const char *start, *arguments;
    const char *volume_hash; /* NULL without a volume */
    volume *files;           /* NULL if the snapshot only names it */
    pf_bytes texts, earlier_texts;
} hardware;

static hardware hardware_of(const pf_machine *machine) {
    pf_chipset own = machine->model->info.chipset, fitted = machine->setup.chipset;
    return (hardware){
        .model = machine->model->info.name,
        .memory = machine->setup.memory,
        .chipset = {fitted.agnus == own.agnus ? PF_CHIP_DEFAULT : fitted.agnus,
                    fitted.denise == own.denise ? PF_CHIP_DEFAULT : fitted.denise},
        .has_user_rom = machine->setup.has_user_rom,
        .video = (uint8_t)machine->model->info.video,
        .ext_rom_hash = machine->ext_rom_hash.text,
        .program = machine->setup.program,
        .symbol_file = machine->setup.symbol_file,
        .start = machine->setup.start,
        .arguments = machine->setup.arguments,
        .rom_hash = machine->rom_hash.text,
        .rom = machine->setup.rom,
        .volume_hash = machine->files.original ? machine->files.original->hash.text : NULL,
        .files = machine->files.original,
        .texts = machine->source.texts,
        .earlier_texts = machine->source.earlier_texts,
    };
}

static void visit_identity(hardware *parts, state_io *io) {
    state_text(io, "model", &parts->model);
    state_enter(io, "memory");
    STATE_FIELD(io, "chip_kb", parts->memory.chip_kb);
    STATE_FIELD(io, "slow_kb", parts->memory.slow_kb);
    STATE_FIELD(io, "fast_kb", parts->memory.fast_kb);
    state_leave(io);
    state_text(io, "rom.hash", &parts->rom_hash);
    state_text(io, "ext_rom.hash", &parts->ext_rom_hash);
    STATE_FIELD_UP_TO(io, "video", parts->video, PF_VIDEO_NTSC);
    if (state_has(io, "agnus", parts->chipset.agnus != PF_CHIP_DEFAULT))
        STATE_FIELD_UP_TO(io, "agnus", parts->chipset.agnus, PF_CHIP_AGA);
    if (state_has(io, "denise", parts->chipset.denise != PF_CHIP_DEFAULT))
        STATE_FIELD_UP_TO(io, "denise", parts->chipset.denise, PF_CHIP_AGA);
    if (state_has(io, "volume.hash", parts->volume_hash != NULL))
        state_text(io, "volume.hash", &parts->volume_hash);
    if (state_has(io, "start", parts->start != NULL))
        state_text(io, "start", &parts->start);
    if (state_has(io, "arguments", parts->arguments != NULL))
        state_text(io, "arguments", &parts->arguments);
}

/* No file is empty, so that stands for none. */
static void visit_file(state_io *io, const char *name, pf_bytes *file) {
    state_blob(io, name, file);
    if (file->size == 0)
        file->data = NULL;
}

/* Kept so that a reset can start it again. */
static void visit_program(hardware *parts, state_io *io) {
    state_enter(io, "program");
    state_text(io, "name", &parts->program.file.name);
    visit_file(io, "file", &parts->program.file.bytes);
    STATE_FIELD(io, "raw", parts->program.raw);
    STATE_FIELD(io, "load_address", parts->program.load_address);
    visit_file(io, "symbol_file", &parts->symbol_file);
    state_leave(io);
}

/* Source files that a later release has packed in another way are left out. */
static void visit_texts(hardware *parts, state_io *io) {
    enum { TEXTS_VERSION = 1 };
    uint8_t version = TEXTS_VERSION;
    state_enter(io, "source");
    if (state_has(io, "version", parts->texts.size || parts->earlier_texts.size)) {
        STATE_FIELD(io, "version", version);
        if (version == TEXTS_VERSION) {
            state_blob(io, "texts", &parts->texts);
            state_blob(io, "earlier_texts", &parts->earlier_texts);
        }
    }
    state_leave(io);
}

static void visit_hardware(hardware *parts, state_io *io) {
    visit_identity(parts, io);
    STATE_FIELD(io, "rom.from_user", parts->has_user_rom);
    if (!parts->has_user_rom)
        state_blob(io, "rom.image", &parts->rom);
    visit_program(parts, io);
    visit_texts(parts, io);
    state_enter(io, "volume");
    if (state_has(io, "entries", parts->files != NULL))
        volume_visit(&parts->files, io);
    state_leave(io);
}

static void visit_guest(pf_machine *machine, state_io *io) {
    demo_visit_values(&machine->demo, io);
    /* Before the board, which may check its open files against these. */
    state_enter(io, "files");
    if (machine->files.original)
        file_store_visit(&machine->files, io);
    state_leave(io);
    state_enter(io, "board");
    if (!io->failed)
        machine->model->visit(machine->board, io);
    state_leave(io);
    state_require(io, machine_time(machine) <= STATE_MAX_COUNT, "the time");
}

static bool span_within(int start, int length, int outer_start, int outer_length) {
    return start >= outer_start && length > 0 &&
           (int64_t)start + length <= outer_start + outer_length;
}

static uint64_t sum(const uint32_t *values, size_t count) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += values[i];
    return total;
}

static void visit_switched_geometry(pf_machine *machine, output_geometry *geometry, state_io *io) {
    output_geometry room = machine_largest_geometry(machine);
    pf_rect *full = &geometry->full;
    STATE_FIELD_UP_TO(io, "full.x", full->x, (uint64_t)room.full.width);
    STATE_FIELD_UP_TO(io, "full.y", full->y, (uint64_t)room.full.height);
    STATE_FIELD_UP_TO(io, "full.width", full->width, (uint64_t)room.full.width);
    STATE_FIELD_UP_TO(io, "full.height", full->height, (uint64_t)room.full.height);
    STATE_FIELD_UP_TO(io, "bus_columns", geometry->bus_columns, (uint64_t)room.bus_columns);
    state_require(io,
                  machine->setup.chipset.agnus >= PF_CHIP_ECS && full->width > 0 &&
                      full->height > 0 && geometry->bus_columns > 0,
                  "the last frame's size");
}

/* A program may have given the last frame another size than the model starts with. */
static void visit_frame_geometry(pf_machine *machine, output_geometry *geometry, state_io *io) {
    pf_frame *frame = &machine->frame;
    *geometry = machine_usual_geometry(machine);
    bool is_switched = frame->bus_columns != geometry->bus_columns ||
                       memcmp(&frame->full, &geometry->full, sizeof frame->full) != 0;
    is_switched = state_has(io, "is_switched", is_switched);
    if (is_switched) {
        STATE_FIELD(io, "is_switched", is_switched);
        geometry->full = frame->full;
        geometry->bus_columns = frame->bus_columns;
        visit_switched_geometry(machine, geometry, io);
    }
    frame->full = geometry->full;
    frame->bus_columns = geometry->bus_columns;
    if (state_is_loading(io))
        machine->output.geometry = *geometry;
}

static void visit_frame(pf_machine *machine, state_io *io) {
    pf_frame *frame = &machine->frame;
    const model *type = machine->model;
    output_geometry geometry;
    state_enter(io, "frame");
    visit_frame_geometry(machine, &geometry, io);
    STATE_FIELD_UP_TO(io, "number", frame->number, STATE_MAX_COUNT);
    STATE_FIELD(io, "total", frame->total);
    STATE_ARRAY(io, "used", frame->used);
    STATE_FIELD(io, "marked", frame->marked);
    STATE_FIELD_UP_TO(io, "updates", frame->updates, STATE_MAX_COUNT);
    STATE_FIELD_UP_TO(io, "overruns", frame->overruns, frame->updates);
    STATE_FIELD_UP_TO(io, "frames_per_picture", frame->frames_per_picture,
                      MARKERS_MAX_FRAMES_PER_PICTURE);
    STATE_ARRAY(io, "zones", frame->zones);
    STATE_ARRAY(io, "readings", frame->readings);
    STATE_FIELD(io, "window.x", frame->window.x);
    STATE_FIELD(io, "window.y", frame->window.y);
    STATE_FIELD(io, "window.width", frame->window.width);
    STATE_FIELD(io, "window.height", frame->window.height);
    STATE_FIELD_UP_TO(io, "bus_lines", frame->bus_lines, (uint64_t)geometry.max_bus_lines);
    state_leave(io);

    pf_rect window = frame->window;
    state_require(io,
                  span_within(window.x, window.width, frame->full.x, frame->full.width) &&
                      span_within(window.y, window.height, frame->full.y, frame->full.height),
                  "the last frame's window");
    state_require(io,
                  sum(frame->used, type->info.owner_count) == frame->total &&
                      sum(frame->zones, PF_MAX_ZONES) == frame->total &&
                      frame->frames_per_picture > 0,
                  "the last frame's statistics");
}

/* Leaves out the cells ahead of the beam, which a core may already have overwritten. */
static size_t bus_map_length(const pf_machine *machine) {
    const output_geometry *geometry = &machine->output.geometry;
    if (!machine->mid_frame)
        return (size_t)geometry->bus_columns * (size_t)machine->frame.bus_lines;
    size_t room = (size_t)geometry->bus_columns * (size_t)geometry->max_bus_lines;
    uint64_t elapsed = machine_time(machine) - machine->markers.frame_start;
    if (geometry->has_short_lines)
        elapsed += elapsed / (uint64_t)geometry->bus_columns;
    /* That reaches the beam's row unless a program has made the lines shorter. */
    uint64_t rows = (uint64_t)pf_machine_status(machine).beam.row * (uint64_t)geometry->bus_columns;
    elapsed = elapsed > rows ? elapsed : rows;
    return elapsed < room ? (size_t)elapsed : room;
}

static void visit_buffers(pf_machine *machine, state_io *io) {
    const pf_model *info = &machine->model->info;
    output *out = &machine->output;
    pf_rect full = out->geometry.full;
    state_enter(io, "view");
    for (unsigned view = 0; view < info->view_count; view++)
        if (out->draw & PF_DRAW_VIEW(view))
            state_rows(io, info->views[view], out->pixels[view],
                       (size_t)full.width * (size_t)out->scale * sizeof(uint32_t),
                       (size_t)full.height, out->stride * sizeof(uint32_t));
    state_leave(io);
    if (out->draw & PF_DRAW_BUS_MAP)
        state_integers(io, "bus_map", out->bus_map, 1, bus_map_length(machine),
                       info->owner_count - 1);
}

static void visit_output(pf_machine *machine, state_io *io) {
    output *out = &machine->output;
    uint32_t draw = out->draw;
    /* A core need not notice high resolution in a frame that it does not draw. */
    bool wide = out->scale >= OUTPUT_WIDE && (draw & ~PF_DRAW_BUS_MAP);
    bool widest = wide && out->scale == OUTPUT_WIDEST;

    state_enter(io, "output");
    STATE_FIELD(io, "mid_frame", machine->mid_frame);
    STATE_FIELD(io, "draw", draw);
    STATE_FIELD(io, "wide", wide);
    if (out->geometry.can_be_widest)
        STATE_FIELD(io, "widest", widest);
    state_require(io, (draw & ~out->offered) == 0, "the views drawn");
    if (state_is_loading(io)) {
        if (machine->mid_frame)
            machine_follow_video(machine);
        output_start_frame(out, draw, true);
        out->scale = widest ? OUTPUT_WIDEST : wide ? OUTPUT_WIDE : 1;
    } else if (machine->mid_frame && machine->model->clear_ahead) {
        machine->model->clear_ahead(machine->board);
    }
    visit_buffers(machine, io);
    state_leave(io);
}

static void visit_all_but_output(pf_machine *machine, state_io *io) {
    visit_guest(machine, io);
    symbols_visit(&machine->symbols, io);
    markers_visit(&machine->markers, io);
    serial_log_visit(&machine->serial, io);
    visit_frame(machine, io);
}

static void visit_crash(pf_machine *machine, state_io *io) {
    crash_site *site = &machine->crash;
    state_enter(io, "crash");
    if (state_has(io, "pc", !state_is_loading(io) && machine_crash(machine))) {
        STATE_FIELD_UP_TO(io, "pc", site->pc, ADDRESS_MASK);
        STATE_FIELD_UP_TO(io, "time", site->time, STATE_MAX_COUNT);
        STATE_FIELD_UP_TO(io, "mode", site->mode, PF_MODE_NARROW_A | PF_MODE_NARROW_INDEX);
        uint8_t count = (uint8_t)site->value_count;
        STATE_FIELD_UP_TO(io, "register_count", count, CRASH_MAX_REGISTERS);
        STATE_ARRAY(io, "registers", site->values);
        site->value_count = count;
        site->is_examined = site->is_found = !io->failed;
    }
    state_leave(io);
}

static void visit_state(pf_machine *machine, state_io *io) {
    visit_all_but_output(machine, io);
    visit_crash(machine, io);
    visit_output(machine, io);
}

bool machine_save_keyframe(pf_machine *machine, keyframe *kept, const keyframe *previous) {
    state_io io = {.writer = &kept->small, .keyframe = kept, .previous = previous};
    visit_all_but_output(machine, &io);
    return !io.failed;
}

bool machine_load_keyframe(pf_machine *machine, const keyframe *kept, pf_error *error) {
    snapshot_writer whole = {0};
    snapshot_reader reader;
    arena texts = {0};
    state_io io = {.reader = &reader, .pool = &texts, .error = error};
    io.failed = keyframe_expand(kept, &whole)
                    ? !snapshot_open(&reader, (pf_bytes){whole.data, whole.size}, error)
                    : !error_out_of_memory(error);
    if (!io.failed) {
        visit_all_but_output(machine, &io);
        sound_reset(&machine->sound);
        output_start_frame(&machine->output, 0, false);
        machine->mid_frame = false;
        machine_show_output(machine);
    }
    arena_free(&texts);
    free(whole.data);
    return !io.failed;
}

static void feed_digest(hasher *hash, void *machine) {
    state_io io = {.hash = hash};
    hardware parts = hardware_of(machine);
    visit_identity(&parts, &io);
    visit_guest(machine, &io);
}

pf_digest pf_machine_digest(pf_machine *machine) {
    return hash_stream(feed_digest, machine);
}

static uint8_t *save(pf_machine *machine, hardware parts, pf_bytes past, size_t *size,
                     pf_error *error) {
    snapshot_writer writer = {0};
    state_io io = {.writer = &writer, .error = error};
    visit_hardware(&parts, &io);
    demo_visit_description(&machine->demo, &io);
    visit_state(machine, &io);
    state_blob(&io, "past", &past);
    if (io.failed || !(snapshot_seal(&writer) || error_out_of_memory(error))) {
        free(writer.data);
        return NULL;
    }
    *size = writer.size;
    return writer.data;
}

uint8_t *machine_save(pf_machine *machine, pf_bytes past, size_t *size, pf_error *error) {
    return save(machine, hardware_of(machine), past, size, error);
}

uint8_t *machine_save_without_volume(pf_machine *machine, size_t *size, pf_error *error) {
    hardware parts = hardware_of(machine);
    parts.files = NULL;
    parts.texts = parts.earlier_texts = (pf_bytes){0};
    return save(machine, parts, (pf_bytes){0}, size, error);
}

uint8_t *pf_machine_save(pf_machine *machine, size_t *size, pf_error *error) {
    return machine_save(machine, (pf_bytes){0}, size, error);
}

static bool check_size(const char *name, uint32_t asked, uint32_t saved, pf_error *error) {
    if (asked == 0 || asked == saved)
        return true;
    return error_set(error, "%s is %" PRIu32 ", but the snapshot was made with %" PRIu32, name,
                     asked, saved);
}

static bool check_chip(const char *name, pf_chip asked, pf_chip saved, pf_error *error) {
    if (asked == PF_CHIP_DEFAULT || asked == saved)
        return true;
    return error_set(error, "the snapshot was made with another %s; leave that out", name);
}

static bool check_agreement(const pf_config *config, const hardware *saved, pf_error *error) {
    if (config->model && strcmp(config->model, saved->model) != 0)
        return error_set(error, "model is \"%.64s\", but the snapshot was made on the model %.64s",
                         config->model, saved->model);
    if (saved->has_user_rom && !config->rom.data)
        return error_set(error,
                         "the snapshot was made on a ROM that it does not carry; give that rom "
                         "again (its XXH128 hash is %.32s)",
                         saved->rom_hash);
    if (config->rom.data) {
        pf_digest given = hash_bytes(config->rom);
        if (strcmp(given.text, saved->rom_hash) != 0)
            return error_set(error,
                             "the snapshot was made on a different ROM%s: that one's XXH128 hash "
                             "is %.32s, and this rom's is %s",
                             saved->has_user_rom ? "" : ", which it carries", saved->rom_hash,
                             given.text);
    }
    if (strcmp(config->ext_rom.data ? hash_bytes(config->ext_rom).text : "", saved->ext_rom_hash) !=
        0)
        return *saved->ext_rom_hash
                   ? error_set(error,
                               "the snapshot was made with an ext_rom that it does not carry; give "
                               "that one again (its XXH128 hash is %.32s)",
                               saved->ext_rom_hash)
                   : error_set(error, "the snapshot was made without an ext_rom");
    if (config->video != PF_VIDEO_DEFAULT && config->video != saved->video)
        return error_set(error, "the snapshot was made with the other video standard");
    return check_size("chip_kb", config->memory.chip_kb, saved->memory.chip_kb, error) &&
           check_size("slow_kb", config->memory.slow_kb, saved->memory.slow_kb, error) &&
           check_size("fast_kb", config->memory.fast_kb, saved->memory.fast_kb, error);
}

static bool has_its_volume(const hardware *saved) {
    if (!saved->volume_hash || !saved->files)
        return !saved->volume_hash && !saved->files;
    return strcmp(saved->volume_hash, saved->files->hash.text) == 0;
}

static bool rebuild(pf_machine *machine, const hardware *saved, const pf_config *config,
                    pf_error *error) {
    pf_error cause;
    const catalog_entry *entry = catalog_find_model(saved->model, &cause);
    if (entry) {
        machine->setup.memory = saved->memory;
        machine->setup.has_user_rom = saved->has_user_rom;
        pf_bytes rom = saved->has_user_rom ? config->rom : saved->rom;
        if (machine_choose_model(machine, entry->model, saved->video, &cause) &&
            machine_choose_chipset(machine, saved->chipset, &cause) &&
            machine_install_roms(machine, rom, config->ext_rom, &cause) &&
            machine_install_program(machine, saved->program, saved->symbol_file, &cause) &&
            machine_keep_texts(machine, saved->texts, saved->earlier_texts, &cause) &&
            machine_install_start(machine, saved->start, saved->arguments, &cause) &&
            machine_install_volume(machine, saved->files, &cause) && machine_build(machine, &cause))
            return true;
    }
    return error_set(error, "the snapshot's machine cannot be built: %s", cause.message);
}

bool machine_restore(pf_machine *machine, const pf_config *config, volume *files, pf_bytes *past,
                     pf_error *error) {
    snapshot_reader reader;
    if (!snapshot_open(&reader, config->snapshot, error)) {
        if (config->snapshot.size && !snapshot_has_signature(config->snapshot))
            error_append(error, file_kind_hint(config->snapshot).text);
        return false;
    }

    state_io io = {.reader = &reader, .pool = &machine->pool, .error = error};
    hardware saved = {.model = "", .rom_hash = "", .ext_rom_hash = ""};
    visit_hardware(&saved, &io);
    if (saved.volume_hash && !saved.files)
        saved.files = volume_hold(files);
    state_require(&io, has_its_volume(&saved), "the volume's hash");
    machine->symbols.is_provisional = true;
    bool built = !io.failed && check_agreement(config, &saved, error) &&
                 rebuild(machine, &saved, config, error) &&
                 check_chip("agnus", config->chipset.agnus, machine->setup.chipset.agnus, error) &&
                 check_chip("denise", config->chipset.denise, machine->setup.chipset.denise, error);
    machine->symbols.is_provisional = false;
    volume_release(saved.files);
    if (!built)
        return false;

    demo_visit_description(&machine->demo, &io);
    visit_state(machine, &io);
    state_blob(&io, "past", past);
    if (io.failed)
        return false;
    machine_show_output(machine);
    return true;
}
