#include "unit/iigs/programs.h"

#include <string.h>

pf_machine *machine;

int stop(void **state) {
    (void)state;
    pf_machine_destroy(machine);
    machine = NULL;
    return 0;
}

pf_config raw(uint32_t address, pf_bytes code) {
    return (pf_config){
        .model = "iigs", .program.bytes = code, .raw = true, .load_address = address};
}

pf_config file(pf_bytes bytes) {
    return (pf_config){.program.bytes = bytes};
}

const pf_frame *run(int frames) {
    for (int left = frames; left > 0; left--)
        pf_machine_run_frame(machine, left == 1 ? PF_DRAW_SCREEN : 0);
    return pf_machine_frame(machine);
}

static pf_digest start_on(pf_config config, pf_core core) {
    pf_error error;
    stop(NULL);
    config.core = core;
    machine = pf_machine_create(&config, &error);
    if (!machine)
        fail_msg("%s", error.message);
    run(2);
    return pf_machine_digest(machine);
}

void start(pf_config config) {
    pf_digest reference = start_on(config, PF_CORE_REFERENCE);
    pf_digest fast = start_on(config, PF_CORE_FAST);
    assert_string_equal(fast.text, reference.text);
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text ? text : "");
}

void assert_refused(pf_config config, const char *part) {
    pf_error error;
    assert_null(pf_machine_create(&config, &error));
    assert_contains(error.message, part);
}

void assert_halted(const char *part) {
    pf_status status = pf_machine_status(machine);
    assert_contains(status.halt_reason, part);
    assert_false(status.program.ended);
}

void assert_ended(int32_t exit_code) {
    pf_status status = pf_machine_status(machine);
    if (status.halt_reason)
        fail_msg("%s", status.halt_reason);
    assert_true(status.program.ended);
    assert_int_equal(status.program.exit_code, exit_code);
}

uint32_t number_at(uint32_t address, size_t size) {
    uint8_t bytes[sizeof(uint32_t)] = {0};
    assert_true(pf_machine_read(machine, address, bytes, size, NULL));
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

uint32_t address_of(const char *symbol) {
    pf_error error;
    uint32_t address = 0;
    if (!pf_machine_find_symbol(machine, symbol, &address, &error))
        fail_msg("%s", error.message);
    return address;
}

unsigned colour_at(int x, int y) {
    const pf_frame *frame = pf_machine_frame(machine);
    size_t row = (size_t)(y - frame->full.y) * frame->stride;
    const uint8_t *rgb = (const uint8_t *)&frame->pixels[0][row + x - frame->full.x * frame->scale];
    return rgb[0] >> 4 << 8 | rgb[1] >> 4 << 4 | rgb[2] >> 4;
}
