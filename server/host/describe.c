#include "host/describe.h"

#include <stdio.h>
#include <string.h>

static json_t *describe_names(const char *const *names, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(names[i]));
    return list;
}

json_t *describe_model(const pf_model *model) {
    json_t *bus_map = json_pack("{sf sf sf}", "x", model->bus_map.x, "y", model->bus_map.y,
                                "column_width", model->bus_map.column_width);
    return json_pack("{ss ss ss sI so so sf so sb}", "name", model->name, "title", model->title,
                     "unit", model->unit, "ticks_per_second", (json_int_t)model->ticks_per_second,
                     "owners", describe_names(model->owners, model->owner_count), "views",
                     describe_names(model->views, model->view_count), "pixel_aspect",
                     model->pixel_aspect, "bus_map", bus_map, "has_keyboard", model->has_keyboard);
}

static json_t *describe_setting(const pf_param *param, int32_t value) {
    switch (param->kind) {
    case PF_PARAM_BOOLEAN: return json_boolean(value);
    case PF_PARAM_CHOICE: return json_string(param->choices[value]);
    default: return json_integer(value);
    }
}

int32_t describe_read_setting(const pf_param *param, const json_t *value) {
    if (param->kind == PF_PARAM_BOOLEAN)
        return json_is_true(value);
    if (param->kind == PF_PARAM_INTEGER)
        return (int32_t)json_integer_value(value);
    int32_t index = param->maximum;
    while (index > 0 && strcmp(param->choices[index], json_string_value(value)) != 0)
        index--;
    return index;
}

static json_t *describe_range(const pf_param *param) {
    switch (param->kind) {
    case PF_PARAM_BOOLEAN: return json_pack("{ss}", "type", "boolean");
    case PF_PARAM_CHOICE:
        return json_pack("{ss so}", "type", "string", "enum",
                         describe_names(param->choices, (size_t)param->maximum + 1));
    default:
        return json_pack("{ss si si}", "type", "integer", "minimum", param->minimum, "maximum",
                         param->maximum);
    }
}

json_t *describe_demo_params(const pf_demo *demo) {
    json_t *properties = json_object();
    for (size_t i = 0; i < demo->param_count; i++) {
        const pf_param *param = &demo->params[i];
        json_t *schema = describe_range(param);
        json_object_set_new(schema, "default", describe_setting(param, param->initial));
        json_object_set_new(schema, "description", json_string(param->description));
        json_object_set_new(properties, param->name, schema);
    }
    return json_pack("{ss so sb}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

json_t *describe_demo(const pf_demo *demo) {
    return json_pack("{ss ss ss so so}", "name", demo->name, "title", demo->title, "description",
                     demo->description, "models", describe_names(demo->models, demo->model_count),
                     "params", describe_demo_params(demo));
}

json_t *describe_settings(const pf_demo *demo, const int32_t *values) {
    json_t *settings = json_object();
    for (size_t i = 0; i < demo->param_count; i++)
        json_object_set_new(settings, demo->params[i].name,
                            describe_setting(&demo->params[i], values[i]));
    return settings;
}

static json_t *describe_zones(const pf_frame *frame) {
    json_t *zones = json_object();
    for (int zone = 0; zone < PF_MAX_ZONES; zone++) {
        char name[4];
        snprintf(name, sizeof(name), "%d", zone);
        if (frame->zones[zone] > 0)
            json_object_set_new(zones, name, json_integer(frame->zones[zone]));
    }
    return zones;
}

static json_t *if_marked(const pf_frame *frame, uint64_t count) {
    return frame->marked ? json_integer((json_int_t)count) : json_null();
}

json_t *describe_stats(const pf_machine *machine) {
    const pf_model *model = pf_machine_status(machine).model;
    const pf_frame *frame = pf_machine_frame(machine);
    json_t *used = json_object();
    for (size_t owner = 0; owner < model->owner_count; owner++)
        json_object_set_new(used, model->owners[owner], json_integer(frame->used[owner]));
    return json_pack("{sI ss sI so so so so so}", "frame", (json_int_t)frame->number, "unit",
                     model->unit, "total", (json_int_t)frame->total, "used", used, "updates",
                     if_marked(frame, frame->updates), "overruns",
                     if_marked(frame, frame->overruns), "frames_per_picture",
                     if_marked(frame, frame->frames_per_picture), "zones",
                     frame->marked ? describe_zones(frame) : json_null());
}

picture describe_full(const pf_frame *frame, unsigned view) {
    return (picture){
        .pixels = frame->pixels[view],
        .stride = frame->stride,
        .width = frame->full.width * frame->scale,
        .height = frame->full.height,
        .x = frame->full.x,
        .y = frame->full.y,
        .scale = frame->scale,
    };
}

picture describe_window(const pf_frame *frame, unsigned view) {
    picture full = describe_full(frame, view);
    pf_rect window = frame->window;
    return picture_crop(&full, window.x, window.y, window.width, window.height);
}
