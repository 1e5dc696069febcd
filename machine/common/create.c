/* Turns a pf_config into a machine, or into the reason why it cannot be one. */
#include "common/catalog.h"
#include "common/error.h"
#include "common/file_kind.h"
#include "common/hash.h"
#include "common/machine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { KIB = 1024 };

bool machine_install_rom(pf_machine *machine, pf_bytes rom, pf_error *error) {
    const size_t *sizes = machine->model->rom_sizes;
    if (rom.size != sizes[0] && rom.size != sizes[1])
        return error_set(
            error,
            "the ROM has the wrong size, %zu bytes; a ROM for the %s is %zu or %zu KiB "
            "(%zu or %zu bytes)%s",
            rom.size, machine->model->info.name, sizes[0] / KIB, sizes[1] / KIB, sizes[0], sizes[1],
            file_kind_hint(rom));

    /* Machines share this release's own images, however they came by them. */
    const uint8_t *data = catalog_find_rom(rom);
    if (!data)
        data = arena_copy(&machine->pool, rom);
    if (!data)
        return error_out_of_memory(error);
    machine->setup.rom = (pf_bytes){data, rom.size};
    machine->rom_hash = hash_bytes(rom);
    return true;
}

bool machine_build(pf_machine *machine, pf_error *error) {
    const model *type = machine->model;
    if (!type->check_memory(&machine->setup.memory, error))
        return false;
    machine->serial.bytes = arena_allocate(&machine->pool, SERIAL_LOG_ROOM);
    if (!machine->serial.bytes ||
        !output_init(&machine->output, &type->geometry, type->info.view_count, &machine->pool))
        return error_out_of_memory(error);

    machine->setup.output = &machine->output;
    machine->setup.markers = &machine->markers;
    machine->setup.serial = &machine->serial;
    machine->board = type->create(&machine->setup);
    if (!machine->board)
        return error_out_of_memory(error);
    pf_machine_reset(machine);
    return true;
}

static const guest_rom *find_demo_rom(const guest_demo *demo, const char *model_name,
                                      pf_error *error) {
    const pf_demo *info = &demo->info;
    for (size_t i = 0; i < info->model_count; i++)
        if (strcmp(info->models[i], model_name) == 0)
            return &demo->roms[i];
    error_set(error, "the demo %s does not run on the model %s; it runs on", info->name,
              model_name);
    for (size_t i = 0; i < info->model_count; i++)
        error_list(error, i, info->models[i]);
    return NULL;
}

static bool start_afresh(pf_machine *machine, const pf_config *config, pf_error *error) {
    const guest_demo *demo = NULL;
    const char *model_name = config->model;
    if (config->demo) {
        demo = catalog_find_demo(config->demo, error);
        if (!demo)
            return false;
        demo_start(&machine->demo, &demo->info);
        if (!model_name)
            model_name = demo->info.models[0];
    }
    const catalog_entry *entry = catalog_find_model(model_name, error);
    if (!entry)
        return false;

    const guest_rom *own_rom = demo ? find_demo_rom(demo, model_name, error) : entry->boot_rom;
    if (demo && !own_rom)
        return false;
    machine->has_user_rom = config->rom.data != NULL;
    if (!machine->has_user_rom && !own_rom)
        return error_set(error, "the model %s has no boot ROM of its own; give a rom", model_name);

    machine->model = entry->model;
    machine->setup.memory = config->memory;
    pf_bytes rom = machine->has_user_rom ? config->rom : catalog_rom_bytes(own_rom);
    return machine_install_rom(machine, rom, error) && machine_build(machine, error);
}

static bool check_config(const pf_config *config, pf_error *error) {
    if (config->demo && config->snapshot.data)
        return error_set(error, "give a demo or a snapshot, not both: a snapshot holds its demo");
    if (config->demo && config->rom.data)
        return error_set(error, "give a demo or a rom, not both: a demo has a ROM of its own");
    if (config->core != PF_CORE_FAST && config->core != PF_CORE_REFERENCE)
        return error_set(error, "unknown core %d; the cores are fast, reference",
                         (int)config->core);
    if (config->frames_per_picture > MARKERS_MAX_FRAMES_PER_PICTURE)
        return error_set(error, "frames_per_picture must be from 1 to %d, not %" PRIu32,
                         MARKERS_MAX_FRAMES_PER_PICTURE, config->frames_per_picture);
    return true;
}

static bool configure(pf_machine *machine, const pf_config *config, pf_error *error) {
    machine->setup.core = config->core;
    if (!(config->snapshot.data ? machine_restore : start_afresh)(machine, config, error))
        return false;
    if (config->frames_per_picture) {
        machine->markers.forced_frames_per_picture = (uint8_t)config->frames_per_picture;
        machine->frame.frames_per_picture = config->frames_per_picture;
    }
    /* A demo's initial values too can conflict with the memory asked for. */
    return (config->setting_count == 0 && !config->demo) ||
           machine_set_params(machine, config->settings, config->setting_count, error);
}

pf_machine *pf_machine_create(const pf_config *config, pf_error *error) {
    if (!check_config(config, error))
        return NULL;
    pf_machine *machine = calloc(1, sizeof(*machine));
    if (!machine) {
        error_out_of_memory(error);
        return NULL;
    }
    if (!configure(machine, config, error)) {
        pf_machine_destroy(machine);
        return NULL;
    }
    return machine;
}

pf_machine *pf_machine_clone(pf_machine *machine, pf_error *error) {
    pf_config config = {.core = machine->setup.core};
    if (machine->has_user_rom)
        config.rom = machine->setup.rom;
    uint8_t *snapshot = pf_machine_save(machine, &config.snapshot.size, error);
    if (!snapshot)
        return NULL;
    config.snapshot.data = snapshot;
    pf_machine *clone = pf_machine_create(&config, error);
    free(snapshot);
    return clone;
}

void pf_machine_destroy(pf_machine *machine) {
    if (!machine)
        return;
    if (machine->board)
        machine->model->destroy(machine->board);
    arena_free(&machine->pool);
    free(machine);
}
