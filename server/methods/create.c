/* New machines: built or cloned on a worker, then named and registered on the loop. */
#include "methods/methods.h"

#include "base64.h"
#include "protocol/snapshot.h"

#include <stdio.h>
#include <string.h>

enum { MAX_BASE_NAME = 48 };

/* C0, DEL, and C1 as UTF-8. */
static bool has_control_character(const char *name) {
    for (const unsigned char *next = (const unsigned char *)name; *next; next++)
        if (*next < ' ' || *next == 0x7F || (next[0] == 0xC2 && next[1] < 0xA0))
            return true;
    return false;
}

static bool looks_like_id(const char *name) {
    return name[0] == 'm' && name[1] && name[1 + strspn(name + 1, "0123456789")] == '\0';
}

static bool check_name(call *request, const char *name) {
    rpc_error *error = &request->error;
    if (has_control_character(name))
        return rpc_fail(error, RPC_INVALID_PARAMS,
                        "the parameter name cannot hold control characters, as %s does",
                        rpc_quote(name).text);
    if (looks_like_id(name))
        return rpc_fail(error, RPC_INVALID_PARAMS,
                        "the parameter name cannot look like an id (m and digits), as %s does",
                        rpc_quote(name).text);
    const instance *holder = host_find(request->host, name);
    return !holder || rpc_fail(error, RPC_INVALID_PARAMS, "the name %s is already taken by %s",
                               rpc_quote(name).text, holder->id);
}

bool create_check(call *request) {
    const host *owner = request->host;
    if (owner->stopping)
        return call_fail_stopping(request);
    if (owner->instance_count >= owner->config.max_machines)
        return rpc_fail(&request->error, RPC_LIMIT,
                        "the limit of %zu machines is reached; destroy one or raise --max-machines",
                        owner->config.max_machines);
    const char *name = call_string(request, "name");
    return !name || check_name(request, name);
}

/* Leaves `bytes` NULL if the parameter was not given. */
static bool read_file(call *request, const char *param, message **bytes) {
    const json_t *data = json_object_get(call_param(request, param), "data");
    if (!data)
        return true;
    char path[32];
    snprintf(path, sizeof(path), "%s.data", param);
    *bytes = base64_decode(data, path, &request->error);
    return *bytes != NULL;
}

static bool read_snapshot(call *request, message **snapshot) {
    message *file = NULL;
    if (read_file(request, "snapshot", &file) && file)
        *snapshot = snapshot_unpack(file, &request->error);
    message_release(file);
    return !request->error.code;
}

static pf_bytes bytes_of(const message *file) {
    return file ? (pf_bytes){file->bytes, file->size} : (pf_bytes){0};
}

static bool build(call *request, const message *rom, const message *snapshot) {
    pf_config config = {
        .model = call_string(request, "model"),
        .core = call_chose(request, "core", "reference") ? PF_CORE_REFERENCE : PF_CORE_FAST,
        .memory.chip_kb = (uint32_t)call_integer(request, "chip_kb"),
        .memory.slow_kb = (uint32_t)call_integer(request, "slow_kb"),
        .memory.fast_kb = (uint32_t)call_integer(request, "fast_kb"),
        .demo = call_string(request, "demo"),
        .rom = bytes_of(rom),
        .snapshot = bytes_of(snapshot),
        .frames_per_picture = (uint32_t)call_integer(request, "frames_per_picture"),
    };
    pf_error cause;
    request->made = pf_machine_create(&config, &cause);
    if (!request->made)
        return call_refuse(request, &cause);
    return json_object_size(call_param(request, "params")) == 0 ||
           inputs_apply_params(request, request->made);
}

bool create_build(call *request) {
    message *rom = NULL;
    message *snapshot = NULL;
    bool built = read_file(request, "rom", &rom) && read_snapshot(request, &snapshot) &&
                 build(request, rom, snapshot);
    message_release(rom);
    message_release(snapshot);
    return built;
}

bool create_copy_begin(call *request) {
    return create_check(request) && control_draw_everything(request);
}

bool create_copy(call *request) {
    pf_error cause;
    request->made = pf_machine_clone(request->machine, &cause);
    return request->made || call_refuse(request, &cause);
}

/* The demo's or the model's, with a number if that is taken. */
static void make_name(const call *request, char *name, size_t size) {
    pf_status status = pf_machine_status(request->made);
    const char *base = status.demo ? status.demo->name : "";
    /* A snapshot brings its own demo, whose name could be anything. */
    if (!*base || strlen(base) > MAX_BASE_NAME || has_control_character(base) ||
        looks_like_id(base))
        base = status.model->name;
    snprintf(name, size, "%s", base);
    for (unsigned count = 2; host_find(request->host, name); count++)
        snprintf(name, size, "%s-%u", base, count);
}

bool create_add(call *request) {
    /* Others may have taken the name or the last place in the meantime. */
    if (!create_check(request))
        return false;
    char made_name[MAX_BASE_NAME + sizeof "-4294967295"];
    const char *name = call_string(request, "name");
    if (!name) {
        make_name(request, made_name, sizeof(made_name));
        name = made_name;
    }
    bool paused = call_param(request, "paused") ? call_flag(request, "paused")
                                                : request->instance && request->instance->paused;
    const instance *added = instance_add(request->host, request->made, name, paused);
    request->made = NULL;
    return call_return(request, instance_describe(added));
}
