/* Fast and slow cycles, refresh, and the frame's statistics. */
#include "unit/iigs/fixture.h"

#include <string.h>

enum { RAM = 0x050000, ROM = 0xFF0000, SLOW_RAM = 0xE00000, CLEAR_OF_REFRESH = 10 };

static uint32_t read_ticks(uint32_t start, uint32_t address) {
    wait_until(start);
    get(address);
    return gs->bus.tick - start;
}

static uint32_t write_ticks(uint32_t start, uint32_t address) {
    wait_until(start);
    put(address, peek(address));
    return gs->bus.tick - start;
}

static void fast_ram_waits_for_refresh_and_rom_hides_it(void **state) {
    (void)state;
    for (uint32_t phase = 0; phase < 50; phase++) {
        assert_int_equal(read_ticks(phase * 200 + phase, RAM), phase < 5 ? 10 : 5);
        assert_int_equal(read_ticks(phase * 200 + 100 + phase, ROM), 5);
    }
}

static void ram_code_gets_nine_cycles_in_ten(void **state) {
    (void)state;
    PROGRAM(NOP, BRA, -3);
    const pf_frame *frame = finish_frame();
    assert_int_equal(frame->used[IIGS_REFRESH], 23895);
    assert_int_equal(frame->used[IIGS_FAST], 238944 - 23895);
    /* A frame is no multiple of 50 ticks, and refresh does not restart with it. */
    frame = finish_frame();
    for (uint32_t tick = 0; tick < frame->total; tick++)
        assert_int_equal(frame->bus_map[tick], (238944 + tick) % 50 < 5 ? IIGS_REFRESH : IIGS_FAST);
}

static void rom_code_gets_every_cycle(void **state) {
    (void)state;
    PROGRAM(NOP);
    gs->cpu.pbr = ROM >> 16;
    assert_int_equal(finish_frame()->used[IIGS_FAST], 238944);
    assert_int_equal(gs->cpu.a, 23895);
}

static void a_slow_cycle_waits_for_its_edge(void **state) {
    (void)state;
    for (uint32_t late = 0; late < 14; late++)
        assert_int_equal(read_ticks(late * 912 + late, SLOW_RAM), late ? 28 - late : 14);
    assert_int_equal(gs->bus.used[IIGS_SLOW], 14 * 14);
    assert_int_equal(gs->bus.used[IIGS_SYNC], 13 * 14 / 2);
}

static void the_last_slow_cycle_of_a_row_is_long(void **state) {
    (void)state;
    assert_int_equal(read_ticks(896, SLOW_RAM), 16);
    assert_int_equal(read_ticks(912 + 897, SLOW_RAM), 15 + 14);
}

static void only_a_few_registers_are_fast(void **state) {
    (void)state;
    for (unsigned reg = 0; reg < 0x100; reg++) {
        bool both = reg >= 0x35 && reg <= 0x37;
        bool reads = both || reg == 0x2D || reg == 0x68 || (reg >= 0x71 && reg <= 0x7F);
        assert_int_equal(read_ticks(reg * 912, IO + reg), reads ? 5 : 14);
        assert_int_equal(write_ticks(reg * 912 + 140, IO + reg), both ? 5 : 14);
    }
}

static void reads_of_shadowed_ram_stay_fast(void **state) {
    (void)state;
    assert_int_equal(read_ticks(CLEAR_OF_REFRESH, 0x012000), 5);
    assert_int_equal(write_ticks(28, 0x012000), 14);
    assert_int_equal(gs->bus.used[IIGS_SHADOW], 14);
}

static void at_one_megahertz_every_cycle_is_slow(void **state) {
    (void)state;
    put(IO + IIGS_CYAREG, 0);
    PROGRAM(0xE8, BRA, -3); /* inx: 5 cycles a turn */
    finish_frame();
    uint16_t before = gs->cpu.x;
    assert_int_equal(finish_frame()->used[IIGS_SLOW], 238944);
    assert_int_equal(gs->cpu.x - before, 17030 / 5);
}

static const pf_frame *push_a_screen_line(uint8_t inhibit) {
    uint8_t code[3 * 80 + 1] = {[3 * 80] = STP};
    for (int word = 0; word < 80; word++)
        code[3 * word] = PEA;
    rebuild(IIGS_ROM_03_SIZE, 0);
    put(IO + IIGS_SHADOWREG, inhibit);
    put(IO + IIGS_WRCARDRAM, 0);
    program(code, sizeof code);
    gs->cpu.s = 0x2000 + 159;
    return finish_frame();
}

static void every_shadowed_write_waits_for_the_slow_side(void **state) {
    (void)state;
    const pf_frame *frame = push_a_screen_line(0x3F);
    assert_int_equal(frame->used[IIGS_SHADOW], 0);
    assert_in_range(frame->total - frame->used[IIGS_IDLE], 80 * 25 * 10 / 9, 80 * 25 * 10 / 9 + 60);

    /* Three fast cycles fit in two slow ones, and then come two writes. */
    frame = push_a_screen_line(0x37);
    assert_in_range(frame->used[IIGS_SHADOW], 160 * 14, 160 * 14 + 10);
    assert_in_range(frame->total - frame->used[IIGS_IDLE], 80 * 56, 80 * 56 + 70);
}

static void the_bus_map_adds_up_to_the_statistics(void **state) {
    (void)state;
    /* inc $0400; lda $E00000; bra, so that frames end in the middle of every kind of cycle */
    PROGRAM(0xEE, 0x00, 0x04, 0xAF, 0x00, 0x00, 0xE0, BRA, -9);
    for (int i = 0; i < 8; i++) {
        const pf_frame *frame = finish_frame();
        uint32_t counted[PF_MAX_OWNERS] = {0};
        assert_int_equal(frame->total, 238944);
        assert_int_equal(frame->bus_columns, 912);
        assert_int_equal(frame->bus_lines, 262);
        for (uint32_t tick = 0; tick < frame->total; tick++)
            counted[frame->bus_map[tick]]++;
        assert_memory_equal(counted, frame->used, sizeof counted);
        for (int owner = 0; owner < IIGS_IDLE; owner++)
            assert_true(counted[owner] > 0);
    }
}

static void stp_halts_with_a_reason_and_the_video_runs_on(void **state) {
    (void)state;
    PROGRAM(NOP, STP);
    assert_null(pf_machine_status(machine).halt_reason);
    finish_frame();
    assert_non_null(strstr(pf_machine_status(machine).halt_reason, "STP at $020001"));
    put(IO + IIGS_INTEN, IIGS_INT_VBL);
    finish_frame();
    assert_true(iigs_io_irq(gs));
    assert_int_equal(finish_frame()->used[IIGS_IDLE], 238944);
    pf_machine_reset(machine);
    assert_null(pf_machine_status(machine).halt_reason);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IIGS_TEST(fast_ram_waits_for_refresh_and_rom_hides_it),
        IIGS_TEST(ram_code_gets_nine_cycles_in_ten),
        IIGS_TEST(rom_code_gets_every_cycle),
        IIGS_TEST(a_slow_cycle_waits_for_its_edge),
        IIGS_TEST(the_last_slow_cycle_of_a_row_is_long),
        IIGS_TEST(only_a_few_registers_are_fast),
        IIGS_TEST(reads_of_shadowed_ram_stay_fast),
        IIGS_TEST(at_one_megahertz_every_cycle_is_slow),
        IIGS_TEST(every_shadowed_write_waits_for_the_slow_side),
        IIGS_TEST(the_bus_map_adds_up_to_the_statistics),
        IIGS_TEST(stp_halts_with_a_reason_and_the_video_runs_on),
    };
    return run_on_both_cores(tests, sizeof tests / sizeof tests[0]);
}
