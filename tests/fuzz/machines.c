#include "fuzz/target.h"

enum { TICKS = 600 };

static void require_own_snapshot_opens(pf_machine *machine) {
    pf_error error = {""};
    size_t size;
    uint8_t *saved = pf_machine_save(machine, &size, &error);
    pf_machine *restored =
        saved ? pf_machine_create(&(pf_config){.snapshot = {saved, size}}, &error) : NULL;
    fuzz_require(restored, error.message);
    pf_machine_destroy(restored);
    free(saved);
}

void fuzz_machine(pf_config config) {
    pf_error error = {""};
    pf_machine *machine = pf_machine_create(&config, &error);
    fuzz_require(machine || *error.message, "a refusal has a reason");
    if (!machine)
        return;
    pf_status status = pf_machine_status(machine);
    for (size_t i = 0; i < status.symbol_count; i++) {
        pf_symbol symbol = pf_machine_symbol_at(machine, i);
        fuzz_require(strlen(symbol.name) > 0, "a symbol has a name");
    }
    pf_machine_run_until(machine, status.time + TICKS, PF_DRAW_EVERYTHING);
    if (!config.snapshot.data)
        require_own_snapshot_opens(machine);
    pf_machine_destroy(machine);
}

void fuzz_compare_cores(pf_machine *const machines[2], uint64_t time) {
    for (int i = 0; i < 2; i++)
        pf_machine_run_until(machines[i], time, time % 2 ? PF_DRAW_EVERYTHING : 0);
    fuzz_require(strcmp(pf_machine_digest(machines[0]).text, pf_machine_digest(machines[1]).text) ==
                     0,
                 "the cores agree");
}
