/* The IIgs boot ROM without a demo. */
#include "playfield.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { PARAMETERS = 0x300, PARAMETER_BYTES = 0x80, NAME_X = 57, NAME_Y = 71 };

static int start(void **state) {
    pf_error error;
    *state = pf_machine_create(&(pf_config){.model = "iigs"}, &error);
    return *state ? 0 : -1;
}

static int stop(void **state) {
    pf_machine_destroy(*state);
    return 0;
}

static const pf_frame *run(pf_machine *machine, int frames) {
    for (int left = frames; left > 0; left--)
        pf_machine_run_frame(machine, left == 1 ? PF_DRAW_SCREEN : 0);
    return pf_machine_frame(machine);
}

static uint32_t pixel(const pf_frame *frame, int x, int y) {
    return frame->pixels[0][(size_t)(y - frame->full.y) * frame->stride + (x - frame->full.x)];
}

static void shows_the_name_on_a_gradient(void **state) {
    const pf_frame *frame = run(*state, 20);
    int bands = 1;
    for (int y = 1; y < frame->window.height; y++)
        bands += pixel(frame, 0, y) != pixel(frame, 0, y - 1);
    assert_int_equal(bands, 16);

    uint32_t letter = pixel(frame, NAME_X, NAME_Y);
    assert_int_not_equal(letter, pixel(frame, 0, NAME_Y));
    int lit_frames = 0;
    for (int i = 0; i < 16; i++)
        lit_frames += pixel(run(*state, 8), NAME_X, NAME_Y) != letter;
    assert_in_range(lit_frames, 1, 8);
}

static void sleeps_and_marks_nothing(void **state) {
    const pf_frame *frame = run(*state, 20);
    pf_status status = pf_machine_status(*state);
    assert_null(status.halt_reason);
    assert_false(frame->marked);
    uint32_t idle = 0;
    for (size_t i = 0; i < status.model->owner_count; i++)
        if (strcmp(status.model->owners[i], "idle") == 0)
            idle = frame->used[i];
    assert_true(idle > frame->total / 10 * 9);
}

static void leaves_the_parameters_alone(void **state) {
    uint8_t stored[PARAMETER_BYTES];
    uint8_t found[PARAMETER_BYTES];
    memset(stored, 0xA5, sizeof(stored));
    pf_event poke = {.kind = PF_EVENT_POKE, .poke = {PARAMETERS, {stored, sizeof(stored)}}};
    pf_error error;
    assert_true(pf_machine_apply(*state, &poke, &error));
    run(*state, 20);
    assert_true(pf_machine_read(*state, PARAMETERS, found, sizeof(found), &error));
    assert_memory_equal(found, stored, sizeof(stored));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(shows_the_name_on_a_gradient, start, stop),
        cmocka_unit_test_setup_teardown(sleeps_and_marks_nothing, start, stop),
        cmocka_unit_test_setup_teardown(leaves_the_parameters_alone, start, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
