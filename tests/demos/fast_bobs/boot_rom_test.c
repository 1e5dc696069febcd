#include "playfield.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { LEVEL3_VECTOR = 0x6C, SPARE_RAM = 0x070000, START_FRAMES = 14 };

static void run(pf_machine *machine, int frames) {
    while (frames-- > 0)
        pf_machine_run_frame(machine, PF_DRAW_SCREEN);
}

static pf_machine *create(pf_config config) {
    pf_error error;
    pf_machine *machine = pf_machine_create(&config, &error);
    if (!machine)
        fail_msg("%s", error.message);
    return machine;
}

static void poke_long(pf_machine *machine, uint32_t address, uint32_t value) {
    const uint8_t bytes[] = {value >> 24, value >> 16, value >> 8, value};
    pf_event event = {.kind = PF_EVENT_POKE, .poke = {address, {bytes, sizeof(bytes)}}};
    pf_error error;
    assert_true(pf_machine_apply(machine, &event, &error));
}

static void assert_serial(const pf_machine *machine, const char *expected) {
    char text[128] = "";
    uint64_t next;
    pf_bytes sent = pf_machine_serial(machine, 0, &next);
    assert_in_range(sent.size, 1, sizeof(text) - 1);
    memcpy(text, sent.data, sent.size);
    assert_string_equal(text, expected);
}

static void without_a_demo_it_greets_and_shows_its_name(void **state) {
    (void)state;
    enum { NAME_LINE = 0x2C + 88, CELLS_IN_TOP_ROW = 19, CELL_PIXELS = 7, WHITE = -1 };
    pf_machine *machine = create((pf_config){.model = "a500"});
    run(machine, 3);
    assert_serial(machine, "Playfield boot ROM: no program to run\n");

    const pf_frame *frame = pf_machine_frame(machine);
    assert_false(frame->marked);
    assert_int_equal(frame->total, 227 * 313);
    const uint32_t *row = frame->pixels[0] + (NAME_LINE - frame->full.y) * frame->stride;
    int white = 0;
    for (int x = 0; x < frame->full.width; x++)
        white += row[x] == (uint32_t)WHITE;
    assert_int_equal(white, CELLS_IN_TOP_ROW * CELL_PIXELS);
    pf_machine_destroy(machine);
}

/* Has the demo's next interrupt run these two words. */
static void assert_report(uint32_t code, const char *expected) {
    pf_machine *machine = create((pf_config){.demo = "fast-bobs"});
    run(machine, START_FRAMES);
    poke_long(machine, SPARE_RAM, code);
    poke_long(machine, LEVEL3_VECTOR, SPARE_RAM);
    run(machine, 3);
    assert_serial(machine, expected);
    pf_machine_destroy(machine);
}

static void an_unexpected_exception_is_reported(void **state) {
    (void)state;
    assert_report(0x4E714AFC, "Unexpected exception: vector $04, PC $070002\n"); /* NOP, ILLEGAL */
    assert_report(0x4E4F4E71, "Unexpected exception: vector $2F, PC $070002\n"); /* TRAP #15 */
    assert_report(0x4A780001, "Unexpected exception: vector $03, PC $070004\n"); /* TST.W 1.w */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_demo_it_greets_and_shows_its_name),
        cmocka_unit_test(an_unexpected_exception_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
