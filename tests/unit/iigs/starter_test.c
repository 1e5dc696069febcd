/* machine/guest/starter/iigs, as its Makefile builds it. */
#include "unit/iigs/programs.h"

extern const uint8_t iigs_starter_binary[], iigs_starter_binary_end[];
extern const uint8_t iigs_starter_labels[], iigs_starter_labels_end[];

enum { LOAD_ADDRESS = 0x020000, SKY = 0x124, BOX = 0xFB4 };
enum { BOX_TOP = 88, BOX_WIDTH = 32, BOX_LINES = 24 };

static void start_starter(void) {
    pf_config config = raw(LOAD_ADDRESS, (pf_bytes){iigs_starter_binary,
                                                    iigs_starter_binary_end - iigs_starter_binary});
    config.symbols = (pf_bytes){iigs_starter_labels, iigs_starter_labels_end - iigs_starter_labels};
    start(config);
}

static void assert_box_at(int left) {
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 320; x++) {
            bool inside =
                x >= left && x < left + BOX_WIDTH && y >= BOX_TOP && y < BOX_TOP + BOX_LINES;
            assert_int_equal(colour_at(x, y), inside ? BOX : SKY);
        }
}

static void the_box_moves_and_bounces(void **state) {
    (void)state;
    start_starter();
    assert_box_at(2);
    run(143);
    assert_box_at(320 - BOX_WIDTH);
    run(10);
    assert_box_at(320 - BOX_WIDTH - 20);
}

static void it_marks_a_picture_a_frame_and_three_zones(void **state) {
    (void)state;
    start_starter();
    uint64_t before = pf_machine_frame(machine)->updates;
    const pf_frame *frame = run(20);
    assert_int_equal(frame->updates - before, 20);
    assert_int_equal(frame->overruns, 0);
    for (int zone = 0; zone < PF_MAX_ZONES; zone++)
        assert_int_equal(frame->zones[zone] > 0, zone <= 3);
}

static void its_labels_are_symbols(void **state) {
    (void)state;
    start_starter();
    assert_int_equal(address_of("start"), LOAD_ADDRESS);
    assert_int_equal(number_at(address_of("main_loop") + 1, 2), /* the operand of a JSR */
                     address_of("wait_for_blanking") - LOAD_ADDRESS);
    run(8);
    assert_int_equal(number_at(address_of("box_x"), 2), 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_box_moves_and_bounces),
        PROGRAM_TEST(it_marks_a_picture_a_frame_and_three_zones),
        PROGRAM_TEST(its_labels_are_symbols),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
