/* Moving the machine either way, and telling the editor why it stopped. */
#include "client/editors/dap_session.h"

#include <string.h>

static void pass_on_serial(dap_session *self) {
    json_t *serial =
        debuggee_call(self->machine, "serial.read", "{sI}", "since", self->serial_offset);
    json_t *text = json_object_get(serial, "text");
    if (json_string_length(text))
        dap_event(self, "output", json_pack("{ss sO}", "category", "stdout", "output", text));
    /* A run that went back to new code sends the same again. */
    if (serial && (!self->is_running || field_number(serial, "next") > self->serial_offset))
        self->serial_offset = field_number(serial, "next");
    json_decref(serial);
}

/* A program may load more code as it runs, such as an overlay, a library or a tool set. */
static void notice_new_code(dap_session *self, const json_t *machine) {
    self->seen_at = field_number(machine, "time");
    if (!machine || field_number(machine, "symbols") == self->symbol_count)
        return;
    self->symbol_count = field_number(machine, "symbols");
    dap_find_sources(self);
    dap_renew_breakpoints(self);
}

static json_t *describe_stop(const char *reason, const char *text) {
    return json_pack("{ss si sb ss*}", "reason", reason, "threadId", DAP_THREAD,
                     "allThreadsStopped", true, "text", *text ? text : NULL);
}

static const json_t *find_hit(const dap_session *self, const json_t *stop) {
    const json_t *index = json_object_get(stop, "breakpoint");
    return index ? dap_breakpoint_at(self, json_integer_value(index)) : NULL;
}

static bool report_hit(dap_session *self, const json_t *stop) {
    const json_t *hit = find_hit(self, stop);
    if (!hit)
        return false;
    const char *problem = field_text(stop, "condition_error");
    if (*problem)
        dap_say(self, "console", problem, "\n");
    json_t *body = describe_stop(field_text(hit, "reason"), problem);
    if (field_number(hit, "id"))
        json_object_set_new(body, "hitBreakpointIds", json_pack("[I]", field_number(hit, "id")));
    dap_event(self, "stopped", body);
    return true;
}

/* `reason` is for when neither a hit, nor the program's end, nor a crash explains it. */
static void report_stop(dap_session *self, const json_t *stop, const char *reason) {
    pass_on_serial(self);
    self->is_running = false;
    json_array_clear(self->handles);
    bool is_hit = report_hit(self, stop);
    dap_set_step_breakpoint(self, NULL);
    json_t *machine = debuggee_call(self->machine, "machine.get", "{}");
    notice_new_code(self, machine);
    const char *crash = field_text(machine, "reason");
    if (!machine) {
        dap_say(self, "console", self->machine->error.message, "\n");
        dap_event(self, "terminated", NULL);
    } else if (!is_hit && debuggee_has_ended(machine)) {
        json_int_t code = field_number(json_object_get(machine, "program"), "exit_code");
        dap_event(self, "exited", json_pack("{sI}", "exitCode", code));
        dap_event(self, "terminated", NULL);
    } else if (!is_hit) {
        if (*crash)
            dap_say(self, "console", crash, "\n");
        dap_event(self, "stopped", describe_stop(*crash ? "exception" : reason, crash));
    }
    json_decref(machine);
}

json_t *dap_continue(dap_session *self, json_t *arguments) {
    (void)arguments;
    if (!debuggee_do(self->machine, "machine.resume", "{}"))
        return NULL;
    self->is_running = true;
    return json_pack("{sb}", "allThreadsContinued", true);
}

/* A disk may take some seconds to load, and each step looks only so far ahead. */
static void go_to_entry(dap_session *self) {
    enum { MOST_STEPS = 40 };
    bool is_unfinished = true;
    for (int i = 0; is_unfinished && i < MOST_STEPS; i++) {
        json_t *position = debuggee_call(self->machine, "debug.step", "{ss}", "unit", "program");
        is_unfinished = json_object_get(position, "unfinished") != NULL;
        json_decref(position);
    }
}

json_t *dap_start(dap_session *self, json_t *arguments) {
    if (!self->machine->id)
        return json_object();
    if (!self->stops_on_entry)
        return dap_continue(self, arguments);
    if (self->is_launched)
        go_to_entry(self);
    report_stop(self, NULL, self->is_launched ? "entry" : "pause");
    return json_object();
}

json_t *dap_pause(dap_session *self, json_t *arguments) {
    (void)arguments;
    json_t *machine = debuggee_call(self->machine, "machine.pause", "{}");
    if (!machine)
        return NULL;
    report_stop(self, self->is_running ? json_object_get(machine, "stop") : NULL, "pause");
    json_decref(machine);
    return json_object();
}

/* A call that outlasts the daemon's step is left to run at the machine's own pace. */
static bool await_return(dap_session *self, const json_t *position) {
    json_t *point = json_object_get(position, "returns_to");
    self->is_running = point && dap_set_step_breakpoint(self, point) &&
                       debuggee_do(self->machine, "machine.resume", "{}");
    return self->is_running;
}

static bool step(dap_session *self, int count) {
    json_t *position = debuggee_call(self->machine, "debug.step", "{ss si sb}", "unit",
                                     self->step_unit, "count", count, "stop_at_breakpoints", true);
    if (!position)
        return false;
    if (!await_return(self, position)) {
        if (json_object_get(position, "unfinished") && !json_object_get(position, "crashed"))
            dap_say(self, "console", "The step has not ended within 50 frames.", "\n");
        report_stop(self, json_object_get(position, "stop"), "step");
    }
    json_decref(position);
    return true;
}

/* Whether the call that a step has waited for has returned to the line that is being stepped over.
 */
static bool is_amid_step(dap_session *self, const json_t *stop) {
    if (strcmp(field_text(find_hit(self, stop), "reason"), "step") != 0 ||
        strcmp(self->step_unit, "over") == 0 || strcmp(self->step_unit, "source_out") == 0)
        return false;
    json_t *position = debuggee_call(self->machine, "debug.get", "{}");
    const json_t *next = json_object_get(position, "next");
    bool is_same = field_number(next, "line") == field_number(self->step_origin, "line") &&
                   strcmp(field_text(next, "file"), field_text(self->step_origin, "file")) == 0;
    json_decref(position);
    return is_same;
}

static void take_stop(dap_session *self, const json_t *stop) {
    if (!is_amid_step(self, stop))
        report_stop(self, stop, "pause");
    else if (!dap_set_step_breakpoint(self, NULL) || !step(self, 1))
        report_stop(self, NULL, "step");
}

/*
 * The new code has begun to run by now, perhaps past a breakpoint that waited for it. So the
 * machine goes back to where it was loaded, and any stop that it had come to is met again.
 */
static void pause_for_new_code(dap_session *self) {
    json_t *machine = debuggee_call(self->machine, "machine.pause", "{}");
    if (self->has_unset &&
        debuggee_go_to_loading(self->machine, self->seen_at, field_number(machine, "time"),
                               self->symbol_count)) {
        json_decref(machine);
        machine = debuggee_call(self->machine, "machine.get", "{}");
        json_object_del(machine, "stop");
    }
    /* A hit is known by its index, so the breakpoints must not change between it and its report. */
    const json_t *stop = json_object_get(machine, "stop");
    if (json_is_object(stop)) {
        take_stop(self, stop);
    } else {
        notice_new_code(self, machine);
        debuggee_do(self->machine, "machine.resume", "{}");
    }
    json_decref(machine);
}

void dap_check_stop(dap_session *self) {
    json_t *machine = debuggee_call(self->machine, "machine.get", "{}");
    const json_t *stop = json_object_get(machine, "stop");
    bool is_paused_by_hand =
        strcmp(field_text(machine, "state"), "paused") == 0 && !json_is_object(stop);
    if (machine && !is_paused_by_hand && field_number(machine, "symbols") != self->symbol_count) {
        pause_for_new_code(self);
    } else if (debuggee_is_running(machine) && !debuggee_has_ended(machine)) {
        self->seen_at = field_number(machine, "time");
        pass_on_serial(self);
    } else {
        take_stop(self, stop);
    }
    json_decref(machine);
}

/* Code that has no source goes by instructions too. */
static json_t *begin_step(dap_session *self, const json_t *arguments, const char *by_line,
                          const char *by_instruction, int count) {
    json_t *position = debuggee_call(self->machine, "debug.get", "{}");
    json_decref(self->step_origin);
    self->step_origin = json_incref(json_object_get(position, "next"));
    json_decref(position);
    bool goes_by_lines = *field_text(self->step_origin, "file") &&
                         strcmp(field_text(arguments, "granularity"), "instruction") != 0;
    self->step_unit = goes_by_lines ? by_line : by_instruction;
    return step(self, count) ? json_object() : NULL;
}

json_t *dap_next(dap_session *self, json_t *arguments) {
    return begin_step(self, arguments, "source_over", "over", 1);
}

json_t *dap_step_in(dap_session *self, json_t *arguments) {
    return begin_step(self, arguments, "source_into", "into", 1);
}

json_t *dap_step_out(dap_session *self, json_t *arguments) {
    return begin_step(self, arguments, "source_out", "source_out", 1);
}

json_t *dap_step_back(dap_session *self, json_t *arguments) {
    return begin_step(self, arguments, "source_over", "over", -1);
}

json_t *dap_reverse_continue(dap_session *self, json_t *arguments) {
    (void)arguments;
    json_t *position = debuggee_call(self->machine, "debug.run_back", "{}");
    if (!position)
        return NULL;
    const json_t *stop = json_object_get(position, "stop");
    if (!json_is_object(stop))
        dap_say(self, "console", "This is the start of the history.", "\n");
    report_stop(self, stop, "entry");
    json_decref(position);
    return json_object();
}
