#include "common/demo.h"

#include "common/error.h"
#include "common/state_io.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_NAMES = 256, MAX_PARAM_ADDRESS = 0xFFFFFE };

void demo_start(demo_state *demo, const pf_demo *info) {
    *demo = (demo_state){.info = info};
    for (size_t i = 0; i < info->param_count; i++)
        demo->values[i] = info->params[i].initial;
}

static const pf_param *find_param(const pf_demo *info, const char *name, pf_error *error) {
    for (size_t i = 0; i < info->param_count; i++)
        if (strcmp(info->params[i].name, name) == 0)
            return &info->params[i];
    error_set(error, "the demo %.64s has no parameter \"%.64s\"; it has%s", info->name, name,
              info->param_count ? "" : " none");
    for (size_t i = 0; i < info->param_count; i++)
        error_list(error, i, info->params[i].name);
    return NULL;
}

static bool in_range(const pf_param *param, int32_t value) {
    return value >= param->minimum && value <= param->maximum;
}

bool demo_set(demo_state *demo, const pf_setting *settings, size_t count, pf_error *error) {
    if (!demo->info)
        return error_set(error, "the machine runs no demo, so it has no parameters to set");

    demo_state changed = *demo;
    for (const pf_setting *setting = settings; count > 0; setting++, count--) {
        const pf_param *param = find_param(demo->info, setting->name, error);
        if (!param)
            return false;
        if (!in_range(param, setting->value))
            return error_set(
                error, "the parameter %.64s must be from %" PRId32 " to %" PRId32 ", not %" PRId32,
                param->name, param->minimum, param->maximum, setting->value);
        changed.values[param - demo->info->params] = setting->value;
        changed.unstored[param - demo->info->params] = true;
    }
    *demo = changed;
    return true;
}

static size_t visit_count(state_io *io, const char *name, size_t count, size_t maximum) {
    uint32_t stored = (uint32_t)count;
    STATE_FIELD_UP_TO(io, name, stored, maximum);
    return stored;
}

static void visit_names(state_io *io, const char *group, const char *const **names, size_t count) {
    const char **loaded = NULL;
    if (state_is_loading(io)) {
        loaded = state_allocate(io, count * sizeof(*loaded));
        if (!loaded)
            return;
        *names = loaded;
    }
    for (unsigned i = 0; i < count; i++) {
        const char *name = (*names)[i];
        state_enter_item(io, group, i);
        state_text(io, "name", loaded ? &loaded[i] : &name);
        state_leave(io);
    }
}

static bool param_makes_sense(const pf_param *param) {
    if (!in_range(param, param->initial))
        return false;
    if (param->kind == PF_PARAM_INTEGER)
        return param->minimum >= INT16_MIN && param->maximum <= UINT16_MAX;
    return param->minimum >= 0 && param->maximum < (param->kind == PF_PARAM_CHOICE ? MAX_NAMES : 2);
}

static void visit_param(pf_param *param, state_io *io) {
    uint8_t kind = (uint8_t)param->kind;
    state_text(io, "name", &param->name);
    state_text(io, "description", &param->description);
    STATE_FIELD_UP_TO(io, "kind", kind, PF_PARAM_CHOICE);
    param->kind = (pf_param_kind)kind;
    STATE_FIELD(io, "minimum", param->minimum);
    STATE_FIELD(io, "maximum", param->maximum);
    STATE_FIELD(io, "initial", param->initial);
    STATE_FIELD_UP_TO(io, "address", param->address, MAX_PARAM_ADDRESS);
    state_require(io, param_makes_sense(param), "a demo parameter's range");
    if (param->kind == PF_PARAM_CHOICE && !io->failed)
        visit_names(io, "choice", &param->choices, (size_t)param->maximum + 1);
}

static void visit_params(pf_demo *info, state_io *io) {
    pf_param *loaded = NULL;
    info->param_count = visit_count(io, "param_count", info->param_count, DEMO_MAX_PARAMS);
    if (state_is_loading(io)) {
        loaded = state_allocate(io, info->param_count * sizeof(*loaded));
        if (!loaded)
            return;
        info->params = loaded;
    }
    for (unsigned i = 0; i < info->param_count; i++) {
        pf_param param = info->params[i];
        state_enter_item(io, "param", i);
        visit_param(loaded ? &loaded[i] : &param, io);
        state_leave(io);
    }
}

static void visit_info(pf_demo *info, state_io *io) {
    state_text(io, "name", &info->name);
    state_text(io, "title", &info->title);
    state_text(io, "description", &info->description);
    info->model_count = visit_count(io, "model_count", info->model_count, MAX_NAMES);
    state_require(io, info->model_count > 0, "the demo's models");
    visit_names(io, "model", &info->models, info->model_count);
    visit_params(info, io);
}

void demo_visit_description(demo_state *demo, state_io *io) {
    bool present = demo->info != NULL;
    state_enter(io, "demo");
    STATE_FIELD(io, "present", present);
    if (present && state_is_loading(io)) {
        pf_demo *info = state_allocate(io, sizeof(*info));
        if (info)
            visit_info(info, io);
        demo->info = io->failed ? NULL : info;
    } else if (demo->info) {
        pf_demo info = *demo->info;
        visit_info(&info, io);
    }
    state_leave(io);
}

void demo_visit_values(demo_state *demo, state_io *io) {
    if (!demo->info)
        return;
    size_t count = demo->info->param_count;
    state_enter(io, "demo");
    state_integers(io, "values", demo->values, sizeof(demo->values[0]), count, UINT64_MAX);
    state_integers(io, "unstored", demo->unstored, sizeof(demo->unstored[0]), count, 1);
    for (size_t i = 0; i < count; i++)
        state_require(io, in_range(&demo->info->params[i], demo->values[i]), "the demo's settings");
    state_leave(io);
}
