#include "differential/invariants/random_event.h"

#include "differential/invariants/subject.h"

#include <string.h>

enum { LOW_RAM = 512 * 1024, POKE_TRIES = 10000 };

static int32_t random_value(const pf_param *param) {
    if (param->allowed_count)
        return param->allowed[random_below(&seed, param->allowed_count)];
    switch (random_below(&seed, 4)) {
    case 0: return param->minimum;
    case 1: return param->maximum;
    default:
        return param->minimum + (int32_t)random_below(&seed, param->maximum - param->minimum + 1);
    }
}

void random_input(random_event *made) {
    static const char *const keys[] = {"KeyA", "Digit1", "Space", "ArrowLeft", "ShiftLeft"};
    uint32_t bits = random_bits(&seed);
    if (current.demo && current.demo->param_count && random_below(&seed, 2)) {
        const pf_param *param =
            &current.demo->params[random_below(&seed, current.demo->param_count)];
        made->setting = (pf_setting){param->name, random_value(param)};
        made->event = (pf_event){.kind = PF_EVENT_SETTINGS, .settings = {&made->setting, 1}};
    } else if (current.model->has_keyboard && random_below(&seed, 2)) {
        const char *code = keys[random_below(&seed, sizeof(keys) / sizeof(keys[0]))];
        made->event = (pf_event){.kind = PF_EVENT_KEY, .key = {code, bits & 1}};
    } else {
        made->event = (pf_event){.kind = PF_EVENT_JOYSTICK,
                                 .joystick = {bits & 1, bits & 2, bits & 4, bits & 8, bits & 16}};
    }
}

void random_poke(random_event *made, pf_machine *machine) {
    static const uint8_t unused[sizeof(made->bytes)];
    pf_bytes bytes = {made->bytes, 1 + random_below(&seed, sizeof(made->bytes))};
    uint32_t address = 0;
    for (int tries = 0; tries < POKE_TRIES; tries++) {
        /* Code and tables tend to be low, so each power of two gets the same share. */
        address = random_below(&seed, LOW_RAM >> random_below(&seed, 10));
        assert_true(pf_machine_read(machine, address, made->bytes, bytes.size, NULL));
        if (memcmp(made->bytes, unused, bytes.size) != 0)
            break;
    }
    for (size_t i = 0; i < bytes.size; i++)
        made->bytes[i] = (uint8_t)random_bits(&seed);
    made->event = (pf_event){.kind = PF_EVENT_POKE, .poke = {address, bytes}};
}

void apply_to_both(pf_machine *a, pf_machine *b, pf_event *event) {
    bool taken = pf_machine_apply(a, event, NULL);
    assert_true(taken || event->kind == PF_EVENT_POKE || event->kind == PF_EVENT_SETTINGS);
    assert_int_equal(pf_machine_apply(b, event, NULL), taken);
}
