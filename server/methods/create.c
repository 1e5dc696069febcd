/* New machines: built or cloned on a worker, then named and registered on the loop. */
#include "methods/methods.h"

#include "host/name.h"
#include "host/recipe.h"

#include <stdio.h>
#include <string.h>

enum { MAX_BASE_NAME = 48 };

static bool check_name(call *request, const char *name) {
    rpc_error *error = &request->error;
    if (!name_check(name, 'm', error))
        return false;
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

bool create_build(call *request) {
    recipe wanted;
    if (recipe_read(&wanted, request->params, "", &request->error))
        request->made = recipe_build(&wanted, NULL, &request->error);
    recipe_free(&wanted);
    return request->made != NULL;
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
    rpc_error unused;
    /* A snapshot brings its own demo, whose name could be anything. */
    if (!*base || strlen(base) > MAX_BASE_NAME || !name_check(base, 'm', &unused))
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
