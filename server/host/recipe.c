#include "host/recipe.h"

#include "base64.h"
#include "protocol/schema.h"
#include "protocol/snapshot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Leaves `bytes` NULL if the parameter was not given. */
static bool read_file(const json_t *params, const char *prefix, const char *name, message **bytes,
                      rpc_error *error) {
    const json_t *data = json_object_get(json_object_get(params, name), "data");
    if (!data)
        return true;
    char path[SCHEMA_MAX_PATH];
    snprintf(path, sizeof(path), "%s%s.data", prefix, name);
    *bytes = base64_decode(data, path, error);
    return *bytes != NULL;
}

static bool read_snapshot(recipe *self, const json_t *params, const char *prefix,
                          rpc_error *error) {
    message *file = NULL;
    if (!read_file(params, prefix, "snapshot", &file, error))
        return false;
    if (!file)
        return true;
    self->snapshot = snapshot_unpack(file, error);
    message_release(file);
    return self->snapshot != NULL;
}

static pf_bytes bytes_of(const message *file) {
    return file ? (pf_bytes){file->bytes, file->size} : (pf_bytes){0};
}

static const char *text_of(const json_t *params, const char *name) {
    return json_string_value(json_object_get(params, name));
}

static uint32_t number_of(const json_t *params, const char *name) {
    return (uint32_t)json_integer_value(json_object_get(params, name));
}

bool recipe_read(recipe *self, json_t *params, const char *prefix, rpc_error *error) {
    *self = (recipe){0};
    if (!read_file(params, prefix, "rom", &self->rom, error) ||
        !read_snapshot(self, params, prefix, error))
        return false;
    const char *core = text_of(params, "core");
    self->config = (pf_config){
        .model = text_of(params, "model"),
        .core = core && strcmp(core, "reference") == 0 ? PF_CORE_REFERENCE : PF_CORE_FAST,
        .memory.chip_kb = number_of(params, "chip_kb"),
        .memory.slow_kb = number_of(params, "slow_kb"),
        .memory.fast_kb = number_of(params, "fast_kb"),
        .demo = text_of(params, "demo"),
        .rom = bytes_of(self->rom),
        .snapshot = bytes_of(self->snapshot),
        .frames_per_picture = number_of(params, "frames_per_picture"),
    };

    json_t *given = json_object_get(params, "params");
    const pf_demo *demo;
    return json_object_size(given) == 0 ||
           (recipe_find_demo(self, &demo, error) &&
            settings_read(&self->settings, demo, given, prefix, error));
}

void recipe_free(recipe *self) {
    settings_free(&self->settings);
    pf_machine_destroy(self->restored);
    message_release(self->rom);
    message_release(self->snapshot);
}

bool recipe_find_demo(recipe *self, const pf_demo **demo, rpc_error *error) {
    *demo = NULL;
    if (self->snapshot) {
        if (!self->restored)
            self->restored = recipe_build(self, NULL, error);
        if (self->restored)
            *demo = pf_machine_status(self->restored).demo;
        return self->restored != NULL;
    }
    if (!self->config.demo)
        return true;
    pf_error cause;
    *demo = pf_demo_find(self->config.demo, &cause);
    return *demo || rpc_fail(error, RPC_INVALID_PARAMS, "%s", cause.message);
}

pf_machine *recipe_build(const recipe *self, const pf_setting *last, rpc_error *error) {
    pf_setting *all = must_allocate((self->settings.count + 1) * sizeof(*all));
    pf_config config = self->config;
    config.settings = all;
    for (size_t i = 0; i < self->settings.count; i++)
        all[config.setting_count++] = self->settings.items[i];
    if (last)
        all[config.setting_count++] = *last;

    pf_error cause;
    pf_machine *machine = pf_machine_create(&config, &cause);
    free(all);
    if (!machine)
        rpc_fail(error, RPC_INVALID_PARAMS, "%s", cause.message);
    return machine;
}
