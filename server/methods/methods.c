#include "methods/methods.h"

const method methods[] = {
    {"rpc.discover", .begin = catalog_discover},
    {"model.list", .begin = catalog_models_list},
    {"demo.list", .begin = catalog_demos_list},
    {"demo.get", .begin = catalog_demo_get},
    {"demo.set", .work = inputs_set_demo, .end = control_changed},

    {"machine.create", create_check, create_build, create_add, .holds_client = true},
    {"machine.clone", create_copy_begin, create_copy, .end = create_add},
    {"machine.list", .begin = control_list},
    {"machine.watch", .begin = control_watch, .needs_socket = true},
    {"machine.get", .begin = control_get},
    {"machine.pause", .begin = control_draw_everything, .end = control_pause, .interrupts = true},
    {"machine.resume", .end = control_resume, .interrupts = true},
    {"machine.reset", .work = control_reset, .end = control_changed, .interrupts = true},
    {"machine.destroy", .end = control_destroy, .interrupts = true},
    {"machine.step", .begin = control_step_begin, .end = control_step_end},

    {"machine.digest", .work = outputs_digest},
    {"screen.capture", .begin = outputs_capture_begin, .work = outputs_capture},
    {"stats.get", .work = outputs_stats},
    {"serial.read", .work = outputs_serial},
    {"snapshot.save", .begin = control_draw_everything, .work = outputs_snapshot},
    {"memory.read", .work = memory_read},
    {"memory.write", .work = memory_write},
    {"input.joystick", .work = inputs_joystick},
    {"input.key", .work = inputs_key},

    {"sweep.run", .begin = sweeps_run, .finishes_later = true},
    {"sweep.list", .begin = sweeps_list},
    {"sweep.cancel", .begin = sweeps_cancel},
    {"plan.bob", .begin = plans_bob},
    {"plan.playfield", .begin = plans_playfield},

    {"stream.subscribe", .begin = streams_subscribe, .needs_socket = true},
    {"stream.unsubscribe", .begin = streams_unsubscribe, .needs_socket = true},
    {"stream.ack", .begin = streams_acknowledge, .needs_socket = true},
    {0},
};
