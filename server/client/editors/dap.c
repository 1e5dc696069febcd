#include "client/editors/dap_message.h"
#include "client/editors/dap_session.h"

#include <string.h>
#include <unistd.h>

json_t *dap_refuse(dap_session *self, const char *format, ...) {
    rpc_error *error = &self->machine->error;
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    error->code = RPC_INVALID_PARAMS;
    return NULL;
}

void dap_event(dap_session *self, const char *name, json_t *body) {
    json_array_append_new(self->events,
                          json_pack("{ss ss so*}", "type", "event", "event", name, "body", body));
}

void dap_say(dap_session *self, const char *category, const char *text, const char *end) {
    json_t *body = json_pack("{ss ss+}", "category", category, "output", text, end);
    if (body)
        dap_event(self, "output", body);
}

static void send_message(dap_session *self, json_t *content) {
    json_object_set_new(content, "seq", json_integer(++self->sequence));
    dap_message_write(content);
}

static void send_events(dap_session *self) {
    for (size_t i = 0; i < json_array_size(self->events); i++)
        send_message(self, json_array_get(self->events, i));
    json_array_clear(self->events);
}

/* ---- The start and the end ---- */

static json_t *initialize(dap_session *self, json_t *arguments) {
    static const char *const capabilities[] = {"supportsConfigurationDoneRequest",
                                               "supportsConditionalBreakpoints",
                                               "supportsFunctionBreakpoints",
                                               "supportsInstructionBreakpoints",
                                               "supportsDataBreakpoints",
                                               "supportsEvaluateForHovers",
                                               "supportsSetVariable",
                                               "supportsReadMemoryRequest",
                                               "supportsWriteMemoryRequest",
                                               "supportsDisassembleRequest",
                                               "supportsSteppingGranularity",
                                               "supportsStepBack"};
    self->line_shift = json_is_false(json_object_get(arguments, "linesStartAt1")) ? -1 : 0;
    json_t *body = json_object();
    for (size_t i = 0; i < sizeof capabilities / sizeof *capabilities; i++)
        json_object_set_new(body, capabilities[i], json_true());
    return body;
}

/* An editor that does not know the event still shows the link. */
static void announce_page(dap_session *self) {
    char *link = post_page_link(&self->machine->target, json_string_value(self->machine->id));
    dap_say(self, "console", link, "\n");
    dap_event(self, "playfield.page", json_pack("{ss}", "url", link));
    free(link);
}

static json_t *take_machine(dap_session *self, const char *name, const json_t *arguments) {
    if (!debuggee_attach(self->machine, name))
        return NULL;
    self->stops_on_entry = json_is_true(json_object_get(arguments, "stopOnEntry")) ||
                           (!self->is_launched && !self->machine->was_running);
    announce_page(self);
    json_t *machine = debuggee_call(self->machine, "machine.get", "{}");
    self->symbol_count = field_number(machine, "symbols");
    self->seen_at = field_number(machine, "time");
    json_decref(machine);
    dap_find_sources(self);
    /* Only now can lines be turned into addresses. */
    dap_event(self, "initialized", NULL);
    return json_object();
}

static bool prepare(dap_session *self, const json_t *arguments, const char *key) {
    const char *folder = field_text(arguments, "cwd");
    if (self->machine->id)
        return dap_refuse(self, "this session has a machine already");
    if (!*field_text(arguments, key))
        return dap_refuse(self, "the configuration needs `%s`, as a string", key);
    return !*folder || chdir(folder) == 0 || dap_refuse(self, "cannot enter %s: %m", folder);
}

static json_t *launch(dap_session *self, json_t *arguments) {
    if (!prepare(self, arguments, "program"))
        return NULL;
    json_t *name = self->launch(&self->machine->target, arguments, &self->machine->error);
    self->is_launched = name != NULL;
    self->program = name ? json_incref(json_object_get(arguments, "program")) : NULL;
    json_t *body = name ? take_machine(self, json_string_value(name), arguments) : NULL;
    json_decref(name);
    return body;
}

static json_t *attach(dap_session *self, json_t *arguments) {
    return prepare(self, arguments, "machine")
               ? take_machine(self, field_text(arguments, "machine"), arguments)
               : NULL;
}

static json_t *disconnect(dap_session *self, json_t *arguments) {
    (void)arguments;
    debuggee_detach(self->machine);
    self->is_running = false;
    self->is_over = true;
    return json_object();
}

static json_t *list_threads(dap_session *self, json_t *arguments) {
    (void)self, (void)arguments;
    return json_pack("{s[{si ss}]}", "threads", "id", DAP_THREAD, "name", "CPU");
}

/* Editors send this even if no filter is offered. A crash always stops the machine. */
static json_t *set_exception_breakpoints(dap_session *self, json_t *arguments) {
    (void)self, (void)arguments;
    return json_object();
}

/* ---- Requests ---- */

static const struct {
    const char *command;
    dap_handler *handle;
} handlers[] = {
    {"initialize", initialize},
    {"launch", launch},
    {"attach", attach},
    {"configurationDone", dap_start},
    {"disconnect", disconnect},
    {"threads", list_threads},
    {"continue", dap_continue},
    {"pause", dap_pause},
    {"next", dap_next},
    {"stepIn", dap_step_in},
    {"stepOut", dap_step_out},
    {"stepBack", dap_step_back},
    {"reverseContinue", dap_reverse_continue},
    {"setBreakpoints", dap_set_source_breakpoints},
    {"setFunctionBreakpoints", dap_set_function_breakpoints},
    {"setInstructionBreakpoints", dap_set_instruction_breakpoints},
    {"setExceptionBreakpoints", set_exception_breakpoints},
    {"dataBreakpointInfo", dap_describe_data_breakpoint},
    {"setDataBreakpoints", dap_set_data_breakpoints},
    {"source", dap_get_source},
    {"stackTrace", dap_stack_trace},
    {"scopes", dap_scopes},
    {"variables", dap_variables},
    {"setVariable", dap_set_variable},
    {"evaluate", dap_evaluate},
    {"readMemory", dap_read_memory},
    {"writeMemory", dap_write_memory},
    {"disassemble", dap_disassemble},
};

static json_t *handle(dap_session *self, const char *command, json_t *arguments) {
    for (size_t i = 0; i < sizeof handlers / sizeof *handlers; i++)
        if (strcmp(command, handlers[i].command) == 0)
            return handlers[i].handle(self, arguments);
    return dap_refuse(self, "Playfield does not know the request %s", rpc_quote(command).text);
}

static void answer(dap_session *self, const json_t *request) {
    const char *command = field_text(request, "command");
    json_t *body = handle(self, command, json_object_get(request, "arguments"));
    json_t *cause = body ? NULL : rpc_sanitized_string(self->machine->error.message);
    json_t *response = json_pack("{ss sI ss sb so* so*}", "type", "response", "request_seq",
                                 field_number(request, "seq"), "command", command, "success",
                                 body != NULL, "body", body, "message", cause);
    send_message(self, response);
    json_decref(response);
    send_events(self);
}

static bool take_input(dap_session *self, message *input) {
    while (!self->is_over) {
        json_t *request;
        size_t used;
        rpc_error error;
        if (!dap_message_read(input->bytes, input->size, &request, &used, &error))
            return complain("%s", error.message);
        if (!request)
            break;
        debuggee_consume_input(input, used);
        if (strcmp(field_text(request, "type"), "request") == 0)
            answer(self, request);
        json_decref(request);
    }
    return true;
}

bool dap_serve(debuggee *machine, dap_launcher *launcher) {
    dap_session self = {.machine = machine,
                        .launch = launcher,
                        .events = json_array(),
                        .sources = json_object(),
                        .breakpoints = json_object(),
                        .by_name = json_object(),
                        .handles = json_array()};
    message *input = message_new(0);
    bool makes_sense = true;
    while (makes_sense && !self.is_over &&
           debuggee_await_input(&input, self.is_running ? DEBUGGEE_POLL_MS : -1)) {
        makes_sense = take_input(&self, input);
        if (self.is_running)
            dap_check_stop(&self);
        send_events(&self);
    }
    message_release(input);
    json_decref(self.events);
    json_decref(self.sources);
    json_decref(self.breakpoints);
    json_decref(self.by_name);
    json_decref(self.program);
    json_decref(self.handles);
    json_decref(self.step_origin);
    return makes_sense;
}
