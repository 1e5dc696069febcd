/* The keyboard, the joystick, serial output and markers. */
#include "unit/iigs/fixture.h"

static bool key(const char *code, bool down) {
    pf_event event = {.kind = PF_EVENT_KEY, .key = {code, down}};
    return pf_machine_apply(machine, &event, NULL);
}

static uint8_t type(const char *code) {
    assert_true(key(code, true) && key(code, false));
    return get(IO + IIGS_KBD) ^ IIGS_KEY_STROBE;
}

static void move(pf_joystick joystick) {
    pf_event event = {.kind = PF_EVENT_JOYSTICK, .joystick = joystick};
    assert_true(pf_machine_apply(machine, &event, NULL));
}

static void a_key_stays_latched_until_the_strobe_is_cleared(void **state) {
    (void)state;
    key("KeyA", true);
    assert_int_equal(get(IO + IIGS_KBD), 0x80 | 'a');
    assert_int_equal(get(IO + IIGS_KBD), 0x80 | 'a');
    assert_int_equal(get(IO + IIGS_KBDSTRB), 0x80 | 'a');
    assert_int_equal(get(IO + IIGS_KBD), 'a');
    key("KeyA", true);
    assert_int_equal(get(IO + IIGS_KEYMODREG), IIGS_MODIFIER_REPEAT);
    key("KeyA", false);
    assert_int_equal(get(IO + IIGS_KBDSTRB), 'a');
    assert_false(key("F13", true));
}

static void modifiers_change_the_code_and_show_in_their_register(void **state) {
    (void)state;
    assert_int_equal(type("ArrowUp"), 0x0B);
    assert_int_equal(type("Numpad7"), '7');
    assert_int_equal(get(IO + IIGS_KEYMODREG), IIGS_MODIFIER_KEYPAD);

    key("ShiftLeft", true);
    key("ShiftRight", true);
    key("ShiftLeft", false);
    assert_int_equal(type("Digit2"), '@');
    assert_int_equal(get(IO + IIGS_KEYMODREG), IIGS_MODIFIER_SHIFT);
    assert_int_equal(get(IO + IIGS_KBDSTRB), '@');
    key("ShiftRight", false);

    type("CapsLock");
    assert_int_equal(type("KeyQ"), 'Q');
    assert_int_equal(type("Digit2"), '2');
    type("CapsLock");
    assert_int_equal(type("KeyQ"), 'q');
    key("ControlLeft", true);
    assert_int_equal(type("KeyC"), 3);
}

static void fire_command_and_option_are_buttons(void **state) {
    (void)state;
    assert_int_equal(get(IO + IIGS_BUTN0) | get(IO + IIGS_BUTN1), 0);
    move((pf_joystick){.fire = true});
    assert_int_equal(get(IO + IIGS_BUTN0), 0x80);
    assert_int_equal(get(IO + IIGS_BUTN1), 0);
    move((pf_joystick){.fire2 = true});
    assert_int_equal(get(IO + IIGS_BUTN0), 0);
    assert_int_equal(get(IO + IIGS_BUTN1), 0x80);
    move((pf_joystick){0});
    key("AltLeft", true);
    assert_int_equal(get(IO + IIGS_BUTN0), 0);
    assert_int_equal(get(IO + IIGS_BUTN1), 0x80);
    key("MetaLeft", true);
    assert_int_equal(get(IO + IIGS_BUTN0), 0x80);
}

/* Counts as the Apple II's own routine does, in turns of 11 slow cycles. */
static unsigned paddle(unsigned reg) {
    finish_frame();
    get(IO + IIGS_PTRIG);
    unsigned cycles = 0;
    while (get(IO + reg) & 0x80 && cycles < 4000)
        cycles++;
    return (cycles + 10) / 11;
}

static void the_joystick_sets_the_paddle_timers(void **state) {
    (void)state;
    assert_int_equal(paddle(IIGS_PADDL0), 128);
    move((pf_joystick){.left = true, .down = true});
    assert_int_equal(paddle(IIGS_PADDL0), 0);
    assert_int_equal(paddle(IIGS_PADDL1), 255);
    move((pf_joystick){.right = true, .up = true});
    assert_int_equal(paddle(IIGS_PADDL0), 255);
    assert_int_equal(paddle(IIGS_PADDL1), 0);
}

static void both_serial_ports_go_to_the_log(void **state) {
    (void)state;
    enum { TRANSMIT_EMPTY = 1 << 2 };
    assert_true(get(IO + IIGS_SCCAREG) & TRANSMIT_EMPTY);
    put(IO + IIGS_SCCADATA, 'o');
    put(IO + IIGS_SCCAREG, '!');
    put(IO + IIGS_SCCBDATA, 'k');
    uint64_t next;
    pf_bytes text = pf_machine_serial(machine, 0, &next);
    assert_int_equal(text.size, 2);
    assert_memory_equal(text.data, "ok", 2);
}

static void markers_work_with_a_wide_accumulator(void **state) {
    (void)state;
    PROGRAM(0xA9, 0x03, 0x07,       /* lda #$0703 */
            0x8F, 0x06, 0xA0, 0xFE, /* frames per picture */
            0x8F, 0x08, 0xA0, 0xFE, /* zone */
            0x8F, 0x02, 0xA0, 0xFE, /* picture end */
            STP);
    const pf_frame *frame = finish_frame();
    assert_true(frame->marked);
    assert_int_equal(frame->updates, 1);
    assert_int_equal(frame->frames_per_picture, 3);
    assert_in_range(frame->zones[3], frame->total - 100, frame->total - 50);
    assert_int_equal(peek(0xFEA002), ROM_FILL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IIGS_TEST(a_key_stays_latched_until_the_strobe_is_cleared),
        IIGS_TEST(modifiers_change_the_code_and_show_in_their_register),
        IIGS_TEST(fire_command_and_option_are_buttons),
        IIGS_TEST(the_joystick_sets_the_paddle_timers),
        IIGS_TEST(both_serial_ports_go_to_the_log),
        IIGS_TEST(markers_work_with_a_wide_accumulator),
    };
    return run_on_both_cores(tests, sizeof tests / sizeof tests[0]);
}
