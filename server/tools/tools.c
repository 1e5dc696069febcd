#include "tools/tools.h"

#include "debug/crash.h"
#include "debug/past.h"
#include "tools/breakpoints.h"
#include "tools/call_tree.h"
#include "json/describe.h"

bool tools_set_breakpoints(tools *self, pf_machine *machine, const json_t *given,
                           rpc_error *error) {
    json_t *copy = json_deep_copy(given);
    if (!breakpoints_read(&self->debugger, machine, copy, error)) {
        json_decref(copy);
        return false;
    }
    json_decref(self->breakpoints);
    self->breakpoints = copy;
    return true;
}

static json_t *judge_terms(step_terms *terms, pf_machine *machine, const pf_frame *before) {
    goal_reading reading;
    bool is_reached = goal_is_reached(&terms->until.goal, machine, &reading);
    json_t *stop =
        budget_judge(&terms->budget, machine, before, terms->is_last_frame || is_reached);
    const char *reason = is_reached                                       ? "until"
                         : pf_machine_status(machine).halt_reason         ? "halted"
                         : terms->until.goal.kind && terms->is_last_frame ? "limit"
                                                                          : NULL;
    if (stop || !reason)
        return stop;
    return json_pack("{ss so*}", "reason", reason, "actual",
                     until_describe(&terms->until, machine, &reading));
}

/* Without the history for an explanation, the stop goes without. */
static void say_why(json_t *stop, pf_machine *machine) {
    debug_failure unused;
    json_t *found = call_tree_explain(machine, pf_machine_frame(machine)->number, NULL, &unused);
    if (found)
        json_object_set(stop, "why", json_object_get(found, "summary"));
    json_decref(found);
}

static void name_zone(json_t *stop, pf_machine *machine) {
    json_t *names = describe_zone_names(machine);
    json_t *name =
        describe_find_zone_name(names, json_string_value(json_object_get(stop, "field")));
    if (name)
        json_object_set(stop, "zone_name", name);
    json_decref(names);
}

static json_t *run_watched_frame(tools *self, pf_machine *machine, step_terms *terms,
                                 unsigned draw) {
    crash_prepare(machine);
    terms = terms && (terms->budget.wanted || terms->until.goal.kind) ? terms : NULL;
    if (!terms && !self->recorder.wanted && !self->debugger.breakpoint_count) {
        pf_machine_run_frame(machine, draw);
        crash_examine(machine);
        return NULL;
    }
    /* Where it stops, it must show everything. With a history, that can be drawn afterwards. */
    if (!pf_machine_status(machine).history_frames)
        draw |= DRAW_AT_REST;
    pf_frame before = *pf_machine_frame(machine);
    breakpoint_hit hit;
    breakpoints_prepare(&self->debugger, machine);
    bool is_hit =
        debugger_run_frame(&self->debugger, machine, terms ? &terms->until.goal : NULL, draw, &hit);
    crash_examine(machine);
    json_t *stop = is_hit ? breakpoints_describe_hit(&hit, machine) : NULL;
    if (!stop)
        stop = budget_judge(&self->recorder, machine, &before,
                            budget_gives_up(&self->recorder, machine));
    if (!stop && terms)
        stop = judge_terms(terms, machine, &before);
    if (!stop)
        return NULL;
    pf_status status = pf_machine_status(machine);
    if (status.mid_frame && is_hit && past_draws_less(machine))
        moment_seek(machine, hit.at, draw | DRAW_AT_REST, &(debug_failure){0});
    else if (!status.mid_frame && past_undrawn(machine))
        pf_machine_seek(machine, status.frame_start, draw | DRAW_AT_REST, NULL);
    if (json_object_get(stop, "field"))
        name_zone(stop, machine);
    if (json_object_get(stop, "field") && pf_machine_frame(machine)->overruns > before.overruns)
        say_why(stop, machine);
    json_object_set_new(stop, "frame", json_integer((json_int_t)before.number + 1));
    return stop;
}

json_t *tools_run_frame(tools *self, pf_machine *machine, step_terms *terms, unsigned draw) {
    bool notes_screen = self->recording.screens_left && !pf_machine_status(machine).mid_frame;
    json_t *stop =
        run_watched_frame(self, machine, terms, notes_screen ? draw | PF_DRAW_SCREEN : draw);
    if (notes_screen && pf_machine_frame(machine)->pixels[0])
        recording_note_screen(&self->recording, machine);
    return stop;
}

void tools_forget_program(tools *self) {
    json_decref(self->breakpoints);
    self->breakpoints = NULL;
    self->debugger = (debugger){0};
    recording_clear(&self->recording);
    self->recorder.frames_waited = 0;
}

void tools_free(tools *self) {
    tools_forget_program(self);
    json_decref(self->recorder.wanted);
    json_decref(self->origin);
}
