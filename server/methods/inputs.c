/* What a player can change: the joystick, the keys and a demo's parameters. */
#include "methods/methods.h"

#include "host/settings.h"

static bool apply(call *request, pf_event event) {
    pf_error cause;
    return pf_machine_apply(request->machine, &event, &cause) || call_refuse(request, &cause);
}

bool inputs_joystick(call *request) {
    pf_joystick joystick = {
        .up = call_flag(request, "up"),
        .down = call_flag(request, "down"),
        .left = call_flag(request, "left"),
        .right = call_flag(request, "right"),
        .fire = call_flag(request, "fire"),
    };
    return apply(request, (pf_event){.kind = PF_EVENT_JOYSTICK, .joystick = joystick});
}

bool inputs_key(call *request) {
    return apply(request,
                 (pf_event){.kind = PF_EVENT_KEY,
                            .key = {call_string(request, "code"), call_flag(request, "down")}});
}

bool inputs_set_demo(call *request) {
    settings given;
    bool applied = settings_read(&given, pf_machine_status(request->machine).demo,
                                 call_param(request, "params"), "", &request->error) &&
                   apply(request, (pf_event){.kind = PF_EVENT_SETTINGS,
                                             .settings = {given.items, given.count}});
    settings_free(&given);
    return applied;
}
