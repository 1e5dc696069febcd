/* Runs a machine's board frame by frame, and keeps what each frame leaves behind. */
#include "runtime/machine.h"

#include "formats/symbol_file.h"
#include "runtime/file_kind.h"

static void store_params(pf_machine *machine, bool all) {
    demo_state *demo = &machine->demo;
    for (size_t i = 0; demo->info && i < demo->info->param_count; i++) {
        if (all || demo->unstored[i])
            machine->model->store_param(machine->board, demo->info->params[i].address,
                                        (uint16_t)demo->values[i]);
        demo->unstored[i] = false;
    }
}

bool machine_set_params(pf_machine *machine, const pf_setting *settings, size_t count,
                        pf_error *error) {
    demo_machine facts = {machine->model->info.name, machine->setup.memory.chip_kb};
    if (!demo_set(&machine->demo, facts, settings, count, error))
        return false;
    if (!machine->mid_frame)
        store_params(machine, false);
    return true;
}

output_geometry machine_largest_geometry(const pf_machine *machine) {
    const model *type = machine->model;
    bool is_programmable = machine->setup.chipset.agnus >= PF_CHIP_ECS;
    output_geometry geometry = is_programmable ? *type->programmed_room : type->geometry;
    geometry.can_be_widest |= machine->setup.chipset.denise >= PF_CHIP_ECS;
    return geometry;
}

output_geometry machine_usual_geometry(const pf_machine *machine) {
    output_geometry geometry = machine->model->geometry;
    output_geometry largest = machine_largest_geometry(machine);
    geometry.max_bus_lines = largest.max_bus_lines;
    geometry.can_be_widest = largest.can_be_widest;
    return geometry;
}

void machine_follow_video(pf_machine *machine) {
    machine->output.geometry = machine_usual_geometry(machine);
    if (machine->model->fit_geometry)
        machine->model->fit_geometry(machine->board, &machine->output.geometry);
}

static pf_frame blank_frame(const pf_machine *machine) {
    const output_geometry *geometry = &machine->output.geometry;
    return (pf_frame){
        .full = geometry->full,
        .window = geometry->usual_window,
        .bus_columns = geometry->bus_columns,
    };
}

void machine_show_output(pf_machine *machine) {
    if (machine->mid_frame)
        output_show(&(output){.scale = 1}, &machine->frame);
    else if (machine->frame.number == 0)
        output_show_black(&machine->output, &machine->frame);
    else
        output_show(&machine->output, &machine->frame);
}

static bool read_symbols_as_linked(pf_machine *machine, pf_error *error) {
    pf_bytes file = machine->setup.symbol_file;
    return (machine->model->finds_later && machine->model->finds_later(file)) ||
           symbol_file_read(&machine->symbols, file, NULL, 0, error);
}

static bool load_program(pf_machine *machine, pf_error *error) {
    const board_setup *setup = &machine->setup;
    bool is_provisional = machine->symbols.is_provisional;
    symbols_clear(&machine->symbols);
    machine->symbols.is_provisional = is_provisional;
    bool loaded =
        setup->program.file.bytes.data || ((setup->files || setup->start) && machine->model->load)
            ? machine->model->load(machine->board, error)
            : read_symbols_as_linked(machine, error);
    symbols_sort(&machine->symbols);
    /* Only here, where every model can be asked, is it known what else that file may be. */
    if (!loaded && setup->symbol_file.data && !symbol_file_format(setup->symbol_file))
        return symbol_file_refuse(setup->symbol_file, file_kind_hint(setup->symbol_file).text,
                                  error);
    return loaded;
}

bool machine_power_on(pf_machine *machine, pf_error *error) {
    history_clear(&machine->history);
    machine->crash = (crash_site){0};
    markers_reset(&machine->markers);
    sound_reset(&machine->sound);
    output_start_frame(&machine->output, 0, false);
    machine->model->power_on(machine->board);
    machine_follow_video(machine);
    store_params(machine, true);

    machine->mid_frame = false;
    machine->frame = blank_frame(machine);
    markers_report(&machine->markers, &machine->frame);
    machine_show_output(machine);
    return load_program(machine, error);
}

/* What loaded when the machine was created loads again. */
void pf_machine_reset(pf_machine *machine) {
    machine_power_on(machine, NULL);
}

static pf_program describe_start(const pf_machine *machine) {
    const volume *files = machine->files.original;
    const char *start = machine->setup.start;
    file_id id = FILE_ROOT;
    if (!files || !start || !machine->model->volume_program ||
        file_tree_find(&files->tree, FILE_ROOT, start, &id) != FILE_OK)
        return (pf_program){0};
    const char *format = machine->model->volume_program(files, id);
    return (pf_program){.name = format ? start : NULL, .format = format};
}

static pf_volume describe_volume(const file_store *store) {
    if (!store->original)
        return (pf_volume){0};
    return (pf_volume){store->tree.entries[FILE_ROOT].name, file_store_has_changes(store),
                       store->writes};
}

static pf_program describe_program(const pf_machine *machine) {
    const board_program *program = &machine->setup.program;
    if (!program->file.bytes.data)
        return describe_start(machine);
    return (pf_program){
        .name = program->file.name,
        .format = program->raw ? "raw binary" : machine->model->program_format(program->file.bytes),
    };
}

pf_status pf_machine_status(const pf_machine *machine) {
    pf_status status = {
        .model = &machine->model->info,
        .core = machine->setup.core,
        .memory = machine->setup.memory,
        .chipset = machine->setup.chipset,
        .demo = machine->demo.info,
        .settings = machine->demo.info ? machine->demo.values : NULL,
        .time = machine_time(machine),
        .pc = machine_pc(machine),
        .halt_reason = machine->model->halt_reason(machine->board),
        .program = describe_program(machine),
        .symbol_count = machine->symbols.count,
        .zone = machine->markers.zone,
        .history_frames = history_offered(&machine->history),
        .mid_frame = machine->mid_frame,
        .frame_start = machine->markers.frame_start,
        .rom = machine->setup.has_user_rom ? machine->setup.rom : (pf_bytes){0},
        .ext_rom = machine->setup.ext_rom,
        .volume = describe_volume(&machine->files),
        .pixel_aspect = machine->model->info.pixel_aspect,
    };
    if (machine->model->describe)
        machine->model->describe(machine->board, &status);
    status.has_verdict = machine->markers.has_verdict || status.program.ended;
    status.verdict =
        machine->markers.has_verdict ? machine->markers.verdict : status.program.exit_code;
    return status;
}

static void start_frame(pf_machine *machine, unsigned draw, bool may_stop_early) {
    machine_follow_video(machine);
    /* A snapshot of half a frame holds whole buffers, where no older pixels may linger. */
    output_start_frame(&machine->output, draw, may_stop_early && !machine->model->clear_ahead);
    sound_start_frame(&machine->sound, draw & PF_DRAW_SOUND && machine->model->sound,
                      machine_time(machine));
    machine->frame.sound = NULL;
    machine->frame.sound_count = 0;
    machine->mid_frame = true;
    machine_show_output(machine);
}

static void take_readings(pf_machine *machine, pf_frame *frame) {
    const pf_demo *demo = machine->demo.info;
    for (size_t i = 0; demo && i < demo->reading_count; i++) {
        uint32_t value = 0;
        for (unsigned byte = 0; byte < sizeof value; byte++) {
            uint32_t offset = machine->model->info.big_endian ? byte : sizeof value - 1 - byte;
            value = value << 8 |
                    machine->model->peek(machine->board, demo->readings[i].address + offset);
        }
        frame->readings[i] = (int32_t)value;
    }
}

static void finish_frame(pf_machine *machine, pf_frame *frame) {
    frame->number = machine->frame.number + 1;
    markers_finish_frame(&machine->markers, frame);
    markers_report(&machine->markers, frame);
    take_readings(machine, frame);
    sound_finish_frame(&machine->sound, machine_time(machine), frame);
    machine->frame = *frame;
    machine->mid_frame = false;
    machine_show_output(machine);
    store_params(machine, false);
}

static bool run_board(pf_machine *machine, uint64_t time) {
    pf_frame frame = blank_frame(machine);
    uint64_t overruns = machine->frame.overruns;
    if (!machine->crash.is_examined && !machine->model->halt_reason(machine->board))
        machine->crash.alive_at = machine_time(machine);
    bool finished = machine->model->run(machine->board, time, &frame);
    if (finished)
        finish_frame(machine, &frame);
    history_note_progress(machine, overruns);
    return finished;
}

bool pf_machine_run_until(pf_machine *machine, uint64_t time, unsigned draw) {
    if (time <= machine_time(machine))
        return false;
    uint64_t next_event = history_replay_events(machine);
    if (!machine->mid_frame) {
        history_start_frame(machine);
        start_frame(machine, draw, time != UINT64_MAX || machine->probe.observer);
    }
    bool finished = false;
    machine->probe.stop = false;
    while (!finished && !machine->probe.stop && machine_time(machine) < time) {
        finished = run_board(machine, next_event < time ? next_event : time);
        next_event = history_replay_events(machine);
    }
    return finished;
}

void pf_machine_observe(pf_machine *machine, pf_observer observer, void *context) {
    machine->probe = (probe){.observer = observer, .context = context, .machine = machine};
}

void pf_machine_run_frame(pf_machine *machine, unsigned draw) {
    pf_machine_run_until(machine, UINT64_MAX, draw);
}

const pf_frame *pf_machine_frame(const pf_machine *machine) {
    return &machine->frame;
}

pf_bytes pf_machine_serial(const pf_machine *machine, uint64_t since, uint64_t *next) {
    *next = machine->serial.total;
    return serial_log_since(&machine->serial, since);
}
