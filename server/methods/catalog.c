/* What the daemon has to offer: its methods, models and demos. */
#include "methods/methods.h"

#include "host/describe.h"

bool catalog_discover(call *request) {
    return call_return(request, json_incref(request->host->api.document));
}

bool catalog_models_list(call *request) {
    json_t *models = json_array();
    for (size_t i = 0; pf_model_at(i); i++)
        json_array_append_new(models, describe_model(pf_model_at(i)));
    return call_return(request, json_pack("{so}", "models", models));
}

bool catalog_demos_list(call *request) {
    json_t *demos = json_array();
    for (size_t i = 0; pf_demo_at(i); i++)
        json_array_append_new(demos, describe_demo(pf_demo_at(i)));
    return call_return(request, json_pack("{so}", "demos", demos));
}

bool catalog_demo_get(call *request) {
    const instance *machine = request->instance;
    if (!machine->status.demo)
        return rpc_fail(&request->error, RPC_INVALID_PARAMS, "the machine %s runs no demo",
                        machine->id);
    return call_return(request, describe_demo(machine->status.demo));
}
