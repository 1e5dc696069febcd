/* The NTSC beam. */
#include "unit/amiga/rig.h"

static rig *ntsc(void **state) {
    rig *test = *state;
    test->config.video = PF_VIDEO_NTSC;
    return test;
}

static void lines_are_long_and_short_in_turn(void **state) {
    rig *test = ntsc(state);
    const pf_frame *frame = rig_run(test, 1);
    assert_int_equal(frame->bus_lines, 263);
    assert_int_equal(frame->total, 132 * 227 + 131 * 228);
    assert_string_equal(rig_slots(test, 100, 0xE1, 3), ".r.");
    assert_string_equal(rig_slots(test, 101, 0xE1, 3), "..r");
    assert_int_equal(rig_run(test, 1)->total, 131 * 227 + 132 * 228);
    assert_int_equal(pf_machine_status(test->machine).time, 263 * (227 + 228));
    assert_int_equal(pf_machine_status(test->machine).model->ticks_per_second, 3579545);
}

static void vposr_says_so(void **state) {
    rig *test = ntsc(state);
    rig_run(test, 1);
    assert_int_equal(rig_read(test, CUSTOM_BASE + VPOSR), VPOS_LOF | VPOS_NTSC | VPOS_LOL);
}

static void interlace_alternates_263_lines_and_262(void **state) {
    rig *test = ntsc(state);
    rig_write(test, BPLCON0, BPLCON0_LACE);
    assert_int_equal(rig_run(test, 1)->bus_lines, 263);
    assert_int_equal(rig_run(test, 1)->bus_lines, 262);
}

static void both_lengths_of_line_show_the_same_pixels(void **state) {
    rig *test = ntsc(state);
    rig_fill(test, rig_plane(1), 0x8001, 20 * 256);
    rig_copper(test, COLOR00, 0x123);
    rig_copper(test, COLOR00 + 2, 0xFFF);
    rig_copper_display(test, 1 << BPLCON0_BPU_SHIFT);
    const pf_frame *frame = rig_run(test, 2);
    assert_int_equal(frame->full.y, 20);
    assert_int_equal(frame->window.y + frame->window.height, 262);
    for (int y = 100; y < 102; y++)
        for (int x = PICTURE_LEFT; x < PICTURE_RIGHT; x++) {
            bool set = x >= 0x81 && x < 0x1C1 && ((x - 0x81) % 16 == 0 || (x - 0x81) % 16 == 15);
            assert_int_equal(rig_colour(test, x, y), set ? 0xFFF : 0x123);
        }
}

static void the_copper_has_every_even_slot_of_a_long_line(void **state) {
    rig *test = ntsc(state);
    rig_copper_wait(test, 100, 0xD0);
    for (int i = 0; i < 80; i++)
        rig_copper(test, COLOR00, 0);
    rig_start_copper(test, 0);
    rig_run(test, 1);
    assert_string_equal(rig_slots(test, 100, 0xDE, 5), "c.ccr");
    assert_string_equal(rig_slots(test, 101, 0xDE, 6), "c.c.cr");
}

static void a_snapshot_in_mid_frame_keeps_the_standard_and_the_bus_map(void **state) {
    rig *test = ntsc(state);
    pf_machine *machine = rig_power_on(test);
    pf_machine_run_until(machine, 100 * (227 + 228), PF_DRAW_BUS_MAP);
    pf_machine *clone = pf_machine_clone(machine, NULL);
    pf_machine_run_frame(machine, 0);
    pf_machine_run_frame(clone, 0);
    assert_int_equal(pf_machine_status(clone).model->video, PF_VIDEO_NTSC);
    assert_memory_equal(pf_machine_frame(clone)->bus_map, pf_machine_frame(machine)->bus_map,
                        263 * 228);
    pf_machine_destroy(clone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(lines_are_long_and_short_in_turn),
        RIG_TEST(vposr_says_so),
        RIG_TEST(interlace_alternates_263_lines_and_262),
        RIG_TEST(both_lengths_of_line_show_the_same_pixels),
        RIG_TEST(the_copper_has_every_even_slot_of_a_long_line),
        RIG_TEST(a_snapshot_in_mid_frame_keeps_the_standard_and_the_bus_map),
    };
    return RIG_RUN_TESTS(tests);
}
