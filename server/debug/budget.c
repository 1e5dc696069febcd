#include "debug/budget.h"

#include "host/describe.h"
#include "inspect/expect.h"

bool budget_is_valid(json_t *wanted, const pf_status *status, rpc_error *error) {
    json_t *stats = describe_frame(status, &(pf_frame){.marked = true});
    rpc_error cause = {0};
    if (json_object_size(wanted) == 0)
        rpc_fail(&cause, RPC_INVALID_PARAMS, "it is empty");
    const char *path;
    const json_t *value;
    json_object_foreach (wanted, path, value)
        if (!cause.code && expect_is_valid(value, &cause))
            json_decref(expect_find(stats, path, &cause));
    json_decref(stats);
    return !cause.code || rpc_fail(error, RPC_INVALID_PARAMS, "in the budget, %s", cause.message);
}

json_t *budget_judge(budget *self, const pf_machine *machine, const pf_frame *before,
                     bool is_over) {
    if (!self->wanted)
        return NULL;
    pf_status status = pf_machine_status(machine);
    pf_frame frame = *pf_machine_frame(machine);
    frame.updates = self->updates += frame.updates - before->updates;
    frame.overruns = self->overruns += frame.overruns - before->overruns;
    json_t *stats = describe_frame(&status, &frame), *breach = NULL, *wanted;
    const char *path;
    json_object_foreach (self->wanted, path, wanted) {
        rpc_error unused;
        json_t *actual = expect_find(stats, path, &unused);
        if (actual && !breach && (is_over || !json_is_null(actual)) &&
            !expect_is_met(wanted, actual))
            breach = json_pack("{ss ss so sO}", "reason", "budget", "field", path, "expected",
                               json_deep_copy(wanted), "actual", actual);
        json_decref(actual);
    }
    json_decref(stats);
    if (breach)
        self->updates = self->overruns = 0;
    return breach;
}
