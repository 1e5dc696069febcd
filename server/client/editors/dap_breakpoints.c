/* The editor sets breakpoints a file or a kind at a time, and the daemon takes them as one list. */
#include "client/editors/dap_session.h"

#include <string.h>

/* Adds the daemon's breakpoints for one of the editor's to `points`, and may describe it. */
typedef bool point_reader(dap_session *self, const json_t *arguments, const json_t *given,
                          json_t *points, json_t *description);

static json_t *list_entries(const dap_session *self) {
    json_t *entries = json_array(), *group;
    const char *key;
    json_object_foreach (self->breakpoints, key, group)
        json_array_extend(entries, group);
    return entries;
}

const json_t *dap_breakpoint_at(const dap_session *self, json_int_t index) {
    json_t *entries = list_entries(self);
    const json_t *entry = json_array_get(entries, (size_t)index);
    json_decref(entries);
    return entry;
}

static bool send_all(dap_session *self) {
    json_t *points = list_entries(self);
    for (size_t i = 0; i < json_array_size(points); i++)
        json_array_set(points, i, json_object_get(json_array_get(points, i), "point"));
    return debuggee_do(self->machine, "debug.set_breakpoints", "{so}", "breakpoints", points);
}

bool dap_set_step_breakpoint(dap_session *self, json_t *point) {
    if (point)
        json_object_set_new(self->breakpoints, "step",
                            json_pack("[{ss sO}]", "reason", "step", "point", point));
    else if (json_object_del(self->breakpoints, "step") != 0)
        return true;
    return send_all(self);
}

/* Each is tried by itself, so that a wrong one does not spoil the rest. */
static bool try_points(dap_session *self, json_t *group, const json_t *points,
                       const char *condition, const char *reason, json_int_t id) {
    size_t kept = json_array_size(group), index;
    json_t *point;
    json_array_foreach (points, index, point) {
        if (*condition)
            json_object_set_new(point, "condition", json_string(condition));
        json_array_append_new(group,
                              json_pack("{sI ss sO}", "id", id, "reason", reason, "point", point));
    }
    if (send_all(self))
        return true;
    while (json_array_size(group) > kept)
        json_array_remove(group, kept);
    return false;
}

/* The breakpoints' ids count up from `first_id`. */
static json_t *set_group(dap_session *self, const json_t *arguments, const char *key,
                         const char *reason, point_reader *read, json_int_t first_id) {
    json_t *group = json_array();
    json_object_set_new(self->breakpoints, key, group);
    if (!send_all(self))
        return NULL;
    json_t *descriptions = json_array(), *given;
    size_t index;
    json_array_foreach (json_object_get(arguments, "breakpoints"), index, given) {
        json_int_t id = first_id + (json_int_t)index;
        json_t *description = json_pack("{sI}", "id", id);
        json_t *points = json_array();
        bool is_set = read(self, arguments, given, points, description) &&
                      try_points(self, group, points, field_text(given, "condition"), reason, id);
        json_object_set_new(description, "verified", json_boolean(is_set));
        self->has_unset |= !is_set;
        if (!is_set)
            json_object_set_new(description, "message",
                                rpc_sanitized_string(self->machine->error.message));
        json_array_append_new(descriptions, description);
        json_decref(points);
    }
    return json_pack("{so}", "breakpoints", descriptions);
}

/* Returns the first of as many new ids as the request has breakpoints. */
static json_int_t take_ids(dap_session *self, const json_t *arguments) {
    json_int_t first_id = self->last_breakpoint + 1;
    self->last_breakpoint += (json_int_t)json_array_size(json_object_get(arguments, "breakpoints"));
    return first_id;
}

static json_t *replace(dap_session *self, const json_t *arguments, const char *key,
                       const char *reason, point_reader *read) {
    return set_group(self, arguments, key, reason, read, take_ids(self, arguments));
}

static bool read_line(dap_session *self, const json_t *arguments, const json_t *given,
                      json_t *points, json_t *description) {
    json_t *found = debuggee_call(self->machine, "source.find", "{ss sI}", "file",
                                  dap_source_name(self, json_object_get(arguments, "source")),
                                  "line", field_number(given, "line") - self->line_shift);
    if (!found)
        return false;
    size_t index;
    json_t *address;
    json_array_foreach (json_object_get(found, "addresses"), index, address)
        json_array_append_new(points, json_pack("{sO}", "address", address));
    dap_add_place(self, description, "source", found);
    json_decref(found);
    return json_array_size(points) || dap_refuse(self, "this line has no code");
}

static bool read_function(dap_session *self, const json_t *arguments, const json_t *given,
                          json_t *points, json_t *description) {
    (void)self, (void)arguments, (void)description;
    json_array_append_new(points, json_pack("{ss}", "address", field_text(given, "name")));
    return true;
}

static const char functions_key[] = "functions";

static json_t *set_by_name(dap_session *self, const char *key) {
    const json_t *request = json_object_get(self->by_name, key);
    bool are_functions = strcmp(key, functions_key) == 0;
    return set_group(self, json_object_get(request, "arguments"), key,
                     are_functions ? "function breakpoint" : "breakpoint",
                     are_functions ? read_function : read_line, field_number(request, "first_id"));
}

/* The request is kept, since its names may be of code that is yet to be loaded. */
static json_t *replace_by_name(dap_session *self, json_t *arguments, const char *key) {
    json_object_set_new(
        self->by_name, key,
        json_pack("{sO* sI}", "arguments", arguments, "first_id", take_ids(self, arguments)));
    return set_by_name(self, key);
}

/* The key is from the editor's own name for the file, which the daemon may not know yet. */
json_t *dap_set_source_breakpoints(dap_session *self, json_t *arguments) {
    const json_t *source = json_object_get(arguments, "source");
    json_t *key = json_sprintf("in %lld %s", field_number(source, "sourceReference"),
                               field_text(source, "path"));
    json_t *body = replace_by_name(self, arguments, json_string_value(key));
    json_decref(key);
    return body;
}

json_t *dap_set_function_breakpoints(dap_session *self, json_t *arguments) {
    return replace_by_name(self, arguments, functions_key);
}

void dap_renew_breakpoints(dap_session *self) {
    const char *key;
    json_t *request, *description;
    self->has_unset = false;
    /* A function's name may have gone with its code, and would spoil every list that has it. */
    json_object_del(self->breakpoints, functions_key);
    json_object_foreach (self->by_name, key, request) {
        json_t *body = set_by_name(self, key);
        size_t index;
        json_array_foreach (json_object_get(body, "breakpoints"), index, description)
            dap_event(self, "breakpoint",
                      json_pack("{ss sO}", "reason", "changed", "breakpoint", description));
        json_decref(body);
    }
}

static bool read_instruction(dap_session *self, const json_t *arguments, const json_t *given,
                             json_t *points, json_t *description) {
    (void)self, (void)arguments;
    json_int_t address = dap_address(given, "instructionReference");
    json_array_append_new(points, json_pack("{sI}", "address", address));
    json_object_set_new(description, "instructionReference", dap_reference(address));
    return true;
}

json_t *dap_set_instruction_breakpoints(dap_session *self, json_t *arguments) {
    return replace(self, arguments, "instructions", "instruction breakpoint", read_instruction);
}

/* A dataId is an address and a length, as in "0x010000/2". */
json_t *dap_describe_data_breakpoint(dap_session *self, json_t *arguments) {
    json_t *value = dap_find_variable(self, arguments);
    json_int_t size = field_number(value, "size");
    if (value && !json_object_get(value, "address"))
        dap_refuse(self, "it is not in memory");
    json_t *body = json_object_get(value, "address")
                       ? json_pack("{so ss s[sss]}", "dataId",
                                   json_sprintf("0x%06llX/%lld", field_number(value, "address"),
                                                size ? size : 1),
                                   "description", field_text(arguments, "name"), "accessTypes",
                                   "write", "read", "readWrite")
                       : json_pack("{sn so}", "dataId", "description",
                                   rpc_sanitized_string(self->machine->error.message));
    json_decref(value);
    return body;
}

static bool read_data(dap_session *self, const json_t *arguments, const json_t *given,
                      json_t *points, json_t *description) {
    (void)arguments, (void)description;
    const char *access = field_text(given, "accessType");
    const char *slash = strchr(field_text(given, "dataId"), '/');
    if (!slash)
        return dap_refuse(self, "the dataId is not one that dataBreakpointInfo gave");
    json_int_t address = dap_address(given, "dataId"), length = strtoll(slash + 1, NULL, 10);
    if (strcmp(access, "read") != 0)
        json_array_append_new(points, json_pack("{sI sI}", "write", address, "length", length));
    if (strncmp(access, "read", strlen("read")) == 0)
        json_array_append_new(points, json_pack("{sI sI}", "read", address, "length", length));
    return true;
}

json_t *dap_set_data_breakpoints(dap_session *self, json_t *arguments) {
    return replace(self, arguments, "data", "data breakpoint", read_data);
}
