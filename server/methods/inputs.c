/* What a player can change: the joystick, the keys and a demo's parameters. */
#include "methods/methods.h"

#include "host/describe.h"
#include "protocol/schema.h"

#include <stdlib.h>

static bool apply(call *request, pf_machine *machine, pf_event event) {
    pf_error cause;
    return pf_machine_apply(machine, &event, &cause) || call_refuse(request, &cause);
}

bool inputs_joystick(call *request) {
    pf_joystick joystick = {
        .up = call_flag(request, "up"),
        .down = call_flag(request, "down"),
        .left = call_flag(request, "left"),
        .right = call_flag(request, "right"),
        .fire = call_flag(request, "fire"),
    };
    return apply(request, request->machine,
                 (pf_event){.kind = PF_EVENT_JOYSTICK, .joystick = joystick});
}

bool inputs_key(call *request) {
    return apply(request, request->machine,
                 (pf_event){.kind = PF_EVENT_KEY,
                            .key = {call_string(request, "code"), call_flag(request, "down")}});
}

static bool check_params(call *request, const pf_demo *demo, json_t *params) {
    json_t *schema = describe_demo_params(demo);
    bool valid = schema_check_members(schema, params, demo->name, "params.", &request->error);
    json_decref(schema);
    return valid;
}

bool inputs_apply_params(call *request, pf_machine *machine) {
    const pf_demo *demo = pf_machine_status(machine).demo;
    json_t *params = call_param(request, "params");
    if (!demo)
        return rpc_fail(&request->error, RPC_INVALID_PARAMS,
                        "the parameter params is for a demo, and the machine runs no demo");
    if (!check_params(request, demo, params))
        return false;

    pf_setting *settings = must_allocate(demo->param_count * sizeof(*settings));
    size_t count = 0;
    for (size_t i = 0; i < demo->param_count; i++) {
        const pf_param *param = &demo->params[i];
        const json_t *value = json_object_get(params, param->name);
        if (value)
            settings[count++] = (pf_setting){param->name, describe_read_setting(param, value)};
    }
    bool applied = apply(request, machine,
                         (pf_event){.kind = PF_EVENT_SETTINGS, .settings = {settings, count}});
    free(settings);
    return applied;
}

bool inputs_set_demo(call *request) {
    return inputs_apply_params(request, request->machine);
}
