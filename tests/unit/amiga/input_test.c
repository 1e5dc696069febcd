#include "unit/amiga/rig.h"

enum { CIAA_PRA = 0xBFE001, CIAA_SDR = 0xBFEC01, CIAA_ICR = 0xBFED01, CIAA_CRA = 0xBFEE01 };
enum { RAW_A = 0x20, RAW_LEFT_SHIFT = 0x60, RAW_CAPS_LOCK = 0x62, RELEASED = 0x80 };

/* Stores each byte from the keyboard at RIG_DATA onwards. */
static void log_keys(rig *test, bool handshake) {
    RIG_EMIT(test, 0x41F9, RIG_LONG(RIG_DATA)); /* lea a0 */
    uint32_t loop = test->pc;
    RIG_EMIT(test, 0x0839, 3, RIG_LONG(CIAA_ICR), 0x67F6); /* btst SP; beq */
    RIG_EMIT(test, 0x10F9, RIG_LONG(CIAA_SDR));            /* move.b to (a0)+ */
    if (handshake) {
        rig_store_byte(test, CIAA_CRA, CRA_SPMODE);
        RIG_EMIT(test, 0x7040, 0x51C8, 0xFFFE); /* 90 microseconds */
        rig_store_byte(test, CIAA_CRA, 0);
    }
    rig_loop_to(test, loop);
    rig_run(test, 1);
}

static void apply(rig *test, pf_event event) {
    assert_true(pf_machine_apply(test->machine, &event, NULL));
}

static void press(rig *test, const char *code, bool down) {
    apply(test, (pf_event){PF_EVENT_KEY, .key = {code, down}});
}

/* -1 if it has not come. */
static int logged_key(rig *test, uint32_t index) {
    uint8_t sent;
    assert_true(pf_machine_read(test->machine, RIG_DATA + index, &sent, 1, NULL));
    uint8_t code = (uint8_t)~sent;
    return sent ? (uint8_t)(code >> 1 | code << 7) : -1;
}

static void keys_arrive_in_order_inverted_and_rotated(void **state) {
    rig *test = *state;
    log_keys(test, true);
    press(test, "ShiftLeft", true);
    press(test, "KeyA", true);
    press(test, "KeyA", true);
    press(test, "KeyA", false);
    rig_run(test, 5);
    assert_int_equal(logged_key(test, 0), RAW_LEFT_SHIFT);
    assert_int_equal(logged_key(test, 1), RAW_A);
    assert_int_equal(logged_key(test, 2), RAW_A | RELEASED);
    assert_int_equal(logged_key(test, 3), -1);
}

static void without_a_handshake_the_next_key_waits_143_ms(void **state) {
    rig *test = *state;
    log_keys(test, false);
    press(test, "KeyA", true);
    press(test, "ShiftLeft", true);
    rig_run(test, 7);
    assert_int_equal(logged_key(test, 0), RAW_A);
    assert_int_equal(logged_key(test, 1), -1);
    rig_run(test, 1);
    assert_int_equal(logged_key(test, 1), RAW_LEFT_SHIFT);
}

static void caps_lock_toggles(void **state) {
    rig *test = *state;
    log_keys(test, true);
    for (int i = 0; i < 4; i++)
        press(test, "CapsLock", i % 2 == 0);
    rig_run(test, 5);
    assert_int_equal(logged_key(test, 0), RAW_CAPS_LOCK);
    assert_int_equal(logged_key(test, 1), RAW_CAPS_LOCK | RELEASED);
    assert_int_equal(logged_key(test, 2), -1);
}

static void a_long_mouse_move_comes_in_steps_that_a_frames_poll_can_follow(void **state) {
    rig *test = *state;
    uint32_t loop = test->pc;
    rig_wait_for_line(test, 100);
    uint32_t counters = rig_keep(test, CUSTOM_BASE + JOY0DAT);
    rig_loop_to(test, loop);
    rig_run(test, 1);
    apply(test, (pf_event){PF_EVENT_MOUSE, .mouse = {.dx = 700, .dy = -300}});
    int x = 0, y = 0;
    for (int i = 0, last = 0; i < 20; i++) {
        rig_run(test, 1);
        int now = rig_read(test, counters);
        x += (int8_t)(now - last);
        y += (int8_t)((now >> 8) - (last >> 8));
        last = now;
    }
    assert_int_equal(x, 700);
    assert_int_equal(y, -300);
}

static void the_buttons_reach_the_cia_and_the_pot_pins(void **state) {
    enum { DATLX = 1 << 8, DATLY = 1 << 10, DATRY = 1 << 14, PINS = 0x5500 };
    rig *test = *state;
    rig_write(test, POTGO, 0xFF00);
    rig_run(test, 1);
    apply(test, (pf_event){PF_EVENT_MOUSE, .mouse = {.left = true, .right = true}});
    apply(test, (pf_event){PF_EVENT_JOYSTICK, .joystick.fire2 = true});
    rig_run(test, 3);
    assert_int_equal(rig_read(test, CIAA_PRA - 1) & (CIAA_FIR0 | CIAA_FIR1), CIAA_FIR1);
    assert_int_equal(rig_read(test, CUSTOM_BASE + POTGOR), PINS & ~(DATLY | DATRY));
    apply(test, (pf_event){PF_EVENT_MOUSE, .mouse.middle = true});
    rig_run(test, 3);
    assert_int_equal(rig_read(test, CUSTOM_BASE + POTGOR), PINS & ~(DATLX | DATRY));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(keys_arrive_in_order_inverted_and_rotated),
        RIG_TEST(without_a_handshake_the_next_key_waits_143_ms),
        RIG_TEST(caps_lock_toggles),
        RIG_TEST(a_long_mouse_move_comes_in_steps_that_a_frames_poll_can_follow),
        RIG_TEST(the_buttons_reach_the_cia_and_the_pot_pins),
    };
    return RIG_RUN_TESTS(tests);
}
