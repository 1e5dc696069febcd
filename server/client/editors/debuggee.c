#include "client/editors/debuggee.h"

#include "base/base64.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

/* The wait for a program stays within the usual history, so that it can be undone. */
enum { LOADING_FRAMES = 500, FRAMES_PER_LOOK = 5 };

const char *field_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_int_t field_number(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static json_t *call_with(debuggee *self, const char *method, const char *format, va_list values) {
    json_t *params = json_vpack_ex(NULL, 0, format, values), *result = NULL;
    post_failure failure = {0};
    if (!self->id)
        rpc_fail(&failure.error, RPC_WRONG_STATE, "there is no machine yet; launch or attach");
    else if (json_object_set(params, "machine", self->id) != 0)
        rpc_fail(&failure.error, RPC_INVALID_PARAMS, "an argument is missing, or is not UTF-8");
    else
        result = post_call(&self->target, method, params, &failure);
    json_decref(params);
    if (!result)
        self->error = failure.error;
    return result;
}

json_t *debuggee_call(debuggee *self, const char *method, const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_t *result = call_with(self, method, format, values);
    va_end(values);
    return result;
}

bool debuggee_do(debuggee *self, const char *method, const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_t *result = call_with(self, method, format, values);
    va_end(values);
    bool is_done = result != NULL;
    json_decref(result);
    return is_done;
}

bool debuggee_is_running(const json_t *machine) {
    return strcmp(field_text(machine, "state"), "running") == 0;
}

bool debuggee_has_ended(const json_t *machine) {
    return json_is_true(json_object_get(json_object_get(machine, "program"), "ended"));
}

static bool has_other_symbols(debuggee *self, json_int_t count, json_int_t *time) {
    json_t *machine = debuggee_call(self, "machine.get", "{}");
    bool has_other = field_number(machine, "symbols") != count;
    *time = field_number(machine, "time");
    json_decref(machine);
    return has_other;
}

static bool go_to(debuggee *self, json_int_t time) {
    return debuggee_do(self, "debug.step", "{sI}", "to", time);
}

/* It halves its way through the history. A time that has left the history counts as too early. */
bool debuggee_go_to_loading(debuggee *self, json_int_t before, json_int_t after,
                            json_int_t symbol_count) {
    bool has_moved = false;
    for (json_int_t now; after - before > 1;) {
        json_int_t middle = before + (after - before) / 2;
        bool is_there = go_to(self, middle);
        *(is_there && has_other_symbols(self, symbol_count, &now) ? &after : &before) = middle;
        has_moved |= is_there;
    }
    return has_moved && go_to(self, after);
}

/* A program's addresses are known once it is loaded, and by the end of that frame it has begun. */
static void run_until_loaded(debuggee *self) {
    json_int_t start, now;
    if (has_other_symbols(self, 0, &start))
        return;
    json_int_t before = start;
    for (int frames = 0; frames < LOADING_FRAMES; frames += FRAMES_PER_LOOK, before = now) {
        if (!debuggee_do(self, "machine.step", "{si}", "frames", FRAMES_PER_LOOK))
            break;
        if (has_other_symbols(self, 0, &now)) {
            debuggee_go_to_loading(self, before, now, 0);
            return;
        }
    }
    go_to(self, start);
}

static bool is_yet_to_load(const json_t *machine) {
    return field_number(machine, "time") == 0 && field_number(machine, "history_frames") > 0 &&
           (json_is_object(json_object_get(machine, "program")) ||
            json_is_object(json_object_get(machine, "volume")) ||
            json_array_size(json_object_get(machine, "disks")));
}

bool debuggee_attach(debuggee *self, const char *name) {
    self->id = json_string(name);
    if (!self->id)
        return rpc_fail(&self->error, RPC_INVALID_PARAMS, "the machine's name is not UTF-8");
    json_t *machine = debuggee_call(self, "machine.get", "{}");
    self->was_running = debuggee_is_running(machine);
    self->is_amiga = json_is_string(json_object_get(machine, "agnus"));
    bool is_paused = machine && (!self->was_running || debuggee_do(self, "machine.pause", "{}"));
    json_t *position = is_paused ? debuggee_call(self, "debug.get", "{}") : NULL;
    self->own_breakpoints = json_incref(json_object_get(position, "breakpoints"));
    bool is_attached =
        position && debuggee_do(self, "debug.set_breakpoints", "{s[]}", "breakpoints");
    if (is_attached && is_yet_to_load(machine))
        run_until_loaded(self);
    json_decref(position);
    json_decref(machine);
    if (!is_attached) {
        rpc_error cause = self->error;
        debuggee_detach(self);
        self->error = cause;
    }
    return is_attached;
}

void debuggee_detach(debuggee *self) {
    if (self->own_breakpoints) {
        debuggee_do(self, "debug.set_breakpoints", "{so}", "breakpoints", self->own_breakpoints);
        debuggee_do(self, self->was_running ? "machine.resume" : "machine.pause", "{}");
    }
    json_decref(self->id);
    self->id = self->own_breakpoints = NULL;
}

message *debuggee_read(debuggee *self, uint32_t address, uint32_t length) {
    json_t *result = debuggee_call(self, "memory.read", "{sI sI}", "address", (json_int_t)address,
                                   "length", (json_int_t)length);
    message *bytes =
        result ? base64_decode(json_object_get(result, "data"), "data", &self->error) : NULL;
    json_decref(result);
    return bytes;
}

bool debuggee_write(debuggee *self, uint32_t address, const message *bytes) {
    return debuggee_do(self, "memory.write", "{sI so}", "address", (json_int_t)address, "data",
                       base64_encode(bytes->bytes, bytes->size));
}

bool debuggee_await_input(message **input, int milliseconds) {
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) <= 0)
        return true;
    char piece[BUFSIZ];
    ssize_t size = read(STDIN_FILENO, piece, sizeof piece);
    if (size > 0)
        *input = message_append(*input, piece, (size_t)size);
    return size > 0 || (size < 0 && errno == EINTR);
}

void debuggee_consume_input(message *input, size_t size) {
    input->size -= size;
    memmove(input->bytes, input->bytes + size, input->size);
}
