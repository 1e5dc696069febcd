#include "cpu/w65816_opcodes.h"
#include "cpu/w65816_rig.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { BANK = 0x12, CODE = 0x8000, STACK = 0x01F0, HANDLER = 0x9000, NATIVE = 0, EMULATION = 1 };
enum { NOP = 0xEA, CLI = 0x58, SEI = 0x78, RTI = 0x40, WAI = 0xCB, STP = 0xDB };
enum { NARROW = W65816_P_M | W65816_P_X };

/* Sets up a program, given as bytes, at BANK:CODE. */
#define START(e, p, ...) start(e, p, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static w65816_rig *start(bool e, unsigned p, const uint8_t *code, size_t size) {
    w65816_rig *rig = w65816_rig_start();
    memset(rig->ram, 0, 0x400);
    memset(rig->ram + 0xFF00, 0, 0x100);
    memcpy(rig->ram + (BANK << 16 | CODE), code, size);
    rig->cpu = (w65816){.pbr = BANK, .pc = CODE, .s = STACK, .e = e};
    w65816_set_p(&rig->cpu, p);
    return rig;
}

static void set_word(w65816_rig *rig, uint32_t address, unsigned value) {
    rig->ram[address] = (uint8_t)value;
    rig->ram[address + 1] = (uint8_t)(value >> 8);
}

static void assert_cycle(const w65816_rig *rig, size_t index, int32_t address, const char *pins) {
    assert_int_equal(rig->cycles[index].address, address);
    assert_string_equal(rig->cycles[index].pins, pins);
}

/* ---- Cycle counts ---- */

typedef struct {
    bool e, unaligned_d, crosses_page;
    unsigned p;
} conditions;

static bool is(const opcode_entry *entry, const char *mnemonics) {
    return strstr(mnemonics, entry->mnemonic);
}

static bool branch_is_taken(const opcode_entry *entry, unsigned p) {
    bool flags_set = p & W65816_P_C;
    return is(entry, "bra") || is(entry, "bmi bvs bcs beq") == flags_set;
}

/* The notes under the data sheet's table. */
static unsigned expected_cycles(const opcode_entry *entry, conditions given) {
    const char *operand = entry->operand;
    bool wide_m = !given.e && !(given.p & W65816_P_M);
    bool wide_x = !given.e && !(given.p & W65816_P_X);
    bool modifies = is(entry, "asl lsr rol ror inc dec tsb trb") && strcmp(operand, "A") != 0;
    bool indexes = !strcmp(operand, "a,x") || !strcmp(operand, "a,y") || !strcmp(operand, "(d),y");
    unsigned cycles = entry->cycles;
    if (wide_m)
        cycles += is(entry, "ora and eor adc sta lda cmp sbc bit stz pha pla") + 2 * modifies;
    if (wide_x)
        cycles += is(entry, "ldx ldy stx sty cpx cpy phx phy plx ply");
    if (strchr(operand, 'd') && !strchr(operand, 's') && !is(entry, "wdm"))
        cycles += given.unaligned_d;
    if (indexes && !modifies && !is(entry, "sta stz"))
        cycles += wide_x || given.crosses_page;
    if (!strcmp(operand, "r") && branch_is_taken(entry, given.p))
        cycles += 1 + (given.e && given.crosses_page);
    return cycles + (!given.e && is(entry, "brk cop rti"));
}

static void every_opcode_takes_its_cycles(void **state) {
    (void)state;
    enum { FLAGS = W65816_P_N | W65816_P_V | W65816_P_Z | W65816_P_C };
    for (unsigned bits = 0; bits < 1 << 7; bits++) {
        conditions given = {bits & 1, bits & 2, bits & 4,
                            (bits & 8 ? FLAGS : 0) | (bits & NARROW) |
                                (bits & 64 ? W65816_P_D : 0)};
        for (int opcode = 0; opcode < OPCODES; opcode++) {
            /* As an address, a pointer or a branch, $F0 is near enough to the page's edge. */
            uint8_t low = given.crosses_page ? 0xF0 : 0x10;
            w65816_rig *rig = START(given.e, given.p, opcode, low, 0x20, 0x30);
            memset(rig->ram, low, 0x200);
            rig->cpu.x = rig->cpu.y = 0x20;
            rig->cpu.d = given.unaligned_d;
            w65816_rig_step(rig);
            unsigned expected = expected_cycles(&opcode_matrix[opcode], given);
            if (rig->count != expected || rig->count > W65816_MAX_STEP_CYCLES)
                fail_msg("opcode $%02X under conditions $%02X takes %zu cycles, not %u", opcode,
                         bits, rig->count, expected);
        }
    }
}

static void modify_locks_the_bus_and_writes_the_high_byte_first(void **state) {
    (void)state;
    w65816_rig *rig = START(NATIVE, 0, 0xE6, 0x10); /* inc $10 */
    set_word(rig, 0x10, 0x12FF);
    w65816_rig_step(rig);
    assert_cycle(rig, 2, 0x10, "d--r---l");
    assert_cycle(rig, 3, 0x11, "d--r---l");
    assert_cycle(rig, 4, 0x11, "---r---l");
    assert_cycle(rig, 5, 0x11, "d--w---l");
    assert_cycle(rig, 6, 0x10, "d--w---l");
    assert_int_equal(rig->ram[0x11], 0x13);

    rig = START(EMULATION, 0, 0xE6, 0x10);
    w65816_rig_step(rig);
    assert_cycle(rig, 3, 0x10, "---wemxl");
}

/* ---- Interrupts ---- */

static void reset_starts_in_emulation_mode_at_the_vector(void **state) {
    (void)state;
    w65816_rig *rig = START(NATIVE, 0, NOP);
    set_word(rig, W65816_VECTOR_RESET, HANDLER);
    w65816_power_on(&rig->cpu);
    w65816_rig_step(rig);
    assert_int_equal(rig->count, 7);
    assert_cycle(rig, 5, W65816_VECTOR_RESET, "d-vremx-");
    assert_int_equal(rig->cpu.pc, HANDLER);
    assert_int_equal(rig->cpu.s, 0x01FD);
    assert_int_equal(w65816_p(&rig->cpu), NARROW | W65816_P_I);
}

static void native_irq_pushes_four_bytes_and_rti_returns(void **state) {
    (void)state;
    w65816_rig *rig = START(NATIVE, W65816_P_D, NOP);
    set_word(rig, W65816_VECTOR_IRQ, HANDLER);
    rig->ram[HANDLER] = RTI;
    rig->irq_from = 0;
    w65816_rig_step(rig);
    w65816_rig_step(rig);
    assert_int_equal(rig->count, 2 + 8);
    assert_memory_equal(rig->ram + STACK - 3, ((uint8_t[]){W65816_P_D, 0x01, 0x80, BANK}), 4);
    assert_int_equal(rig->cpu.pbr << 16 | rig->cpu.pc, HANDLER);
    assert_int_equal(w65816_p(&rig->cpu), W65816_P_I);

    w65816_rig_step(rig);
    assert_int_equal(rig->cpu.pbr << 16 | rig->cpu.pc, BANK << 16 | (CODE + 1));
    assert_int_equal(w65816_p(&rig->cpu), W65816_P_D);
    /* IRQ is still asserted, and RTI lets it straight back in. */
    assert_int_equal(rig->cpu.attention, W65816_IRQ_DUE);
}

static void b_tells_brk_from_irq_in_emulation_mode(void **state) {
    (void)state;
    for (int irq = 0; irq < 2; irq++) {
        w65816_rig *rig = START(EMULATION, 0, 0x00, 0x00); /* brk */
        set_word(rig, W65816_VECTOR_EMULATION_IRQ, HANDLER);
        rig->cpu.attention = irq ? W65816_IRQ_DUE : 0;
        w65816_rig_step(rig);
        assert_int_equal(rig->count, 7);
        assert_int_equal(rig->cpu.pc, HANDLER);
        assert_int_equal(rig->ram[STACK - 1], irq ? 0 : 2);
        assert_int_equal(rig->ram[STACK - 2], irq ? W65816_P_M : NARROW);
    }
}

static void traps_and_nmi_have_their_own_vectors(void **state) {
    (void)state;
    static const struct {
        bool e, nmi;
        uint8_t opcode;
        unsigned vector;
    } cases[] = {
        {NATIVE, false, 0x00, 0xFFE6},  {NATIVE, false, 0x02, 0xFFE4},
        {NATIVE, true, NOP, 0xFFEA},    {EMULATION, false, 0x02, 0xFFF4},
        {EMULATION, true, NOP, 0xFFFA},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        w65816_rig *rig = START(cases[i].e, W65816_P_I, cases[i].opcode, 0);
        set_word(rig, cases[i].vector, HANDLER);
        if (cases[i].nmi)
            w65816_signal_nmi(&rig->cpu);
        w65816_rig_step(rig);
        assert_int_equal(rig->cpu.pbr << 16 | rig->cpu.pc, HANDLER);
    }
}

static void irq_is_sampled_as_the_last_cycle_starts(void **state) {
    (void)state;
    for (size_t from = 0; from <= 3; from++) {
        w65816_rig *rig = START(NATIVE, 0, 0xEB); /* xba, of 3 cycles */
        rig->irq_from = from;
        w65816_rig_step(rig);
        assert_int_equal(rig->cpu.attention, from < 3 ? W65816_IRQ_DUE : 0);
    }
}

static void cli_and_sei_act_an_instruction_late(void **state) {
    (void)state;
    w65816_rig *rig = START(NATIVE, W65816_P_I, CLI, SEI);
    rig->irq_from = 0;
    w65816_rig_step(rig);
    assert_int_equal(rig->cpu.attention, 0);
    w65816_rig_step(rig);
    assert_int_equal(rig->cpu.attention, W65816_IRQ_DUE);
}

static void irq_ends_wai_even_when_masked(void **state) {
    (void)state;
    for (unsigned p = 0; p <= W65816_P_I; p += W65816_P_I) {
        w65816_rig *rig = START(NATIVE, p, WAI, NOP);
        set_word(rig, W65816_VECTOR_IRQ, HANDLER);
        rig->irq_from = 10;
        do
            w65816_rig_step(rig);
        while (w65816_is_waiting(&rig->cpu) && rig->count < 20);
        assert_int_equal(rig->count, 11);
        w65816_rig_step(rig);
        assert_int_equal(rig->cpu.pc, p ? CODE + 2 : HANDLER);
    }
}

static void no_interrupt_ends_stp(void **state) {
    (void)state;
    w65816_rig *rig = START(NATIVE, 0, STP, NOP);
    rig->irq_from = 0;
    w65816_rig_step(rig);
    w65816_signal_nmi(&rig->cpu);
    for (int i = 0; i < 5; i++)
        w65816_rig_step(rig);
    assert_true(w65816_is_stopped(&rig->cpu));
    assert_int_equal(rig->cpu.pc, CODE + 1);
    assert_int_equal(rig->count, 3 + 5);
}

static void a_block_move_can_be_interrupted_between_bytes(void **state) {
    (void)state;
    w65816_rig *rig = START(NATIVE, 0, 0x54, 0x03, 0x02); /* mvn from bank 2 to bank 3 */
    rig->cpu.a = 9;
    rig->ram[0x020001] = 0x5A;
    rig->irq_from = 8;
    for (int i = 0; i < 3; i++)
        w65816_rig_step(rig);
    assert_int_equal(rig->ram[0x030001], 0x5A);
    assert_int_equal(rig->cpu.a, 7);
    assert_int_equal(rig->cpu.dbr, 3);
    assert_memory_equal(rig->ram + STACK - 2, ((uint8_t[]){0x00, 0x80, BANK}), 3);
}

/* ---- Wrapping ---- */

static void only_the_old_modes_wrap_in_the_direct_page(void **state) {
    (void)state;
    static const struct {
        bool e;
        uint16_t d;
        uint8_t opcode;
        uint8_t cycle;
        int32_t address;
    } cases[] = {
        {EMULATION, 0, 0xD4, 3, 0x100},     /* pei ($FF) */
        {EMULATION, 0, 0xB7, 3, 0x100},     /* lda [$FF],y */
        {EMULATION, 0, 0xA7, 4, 0x101},     /* lda [$FF] */
        {EMULATION, 0, 0xB1, 3, 0x000},     /* lda ($FF),y */
        {EMULATION, 0x200, 0xB2, 3, 0x200}, /* lda ($FF) */
        {NATIVE, 0, 0xB1, 3, 0x100},
        {EMULATION, 0, 0xB5, 3, 0x00F}, /* lda $FF,x */
        {EMULATION, 1, 0xB5, 4, 0x110},
        {NATIVE, 0, 0xB5, 3, 0x10F},
        {NATIVE, 0xFF00, 0xB5, 3, 0x00F},
        {EMULATION, 0xF0, 0xA1, 5, 0x100}, /* lda ($FF,x), with its pointer at $1FF */
        {NATIVE, 0xF0, 0xA1, 5, 0x200},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        w65816_rig *rig = START(cases[i].e, NARROW, cases[i].opcode, 0xFF);
        rig->cpu.d = cases[i].d;
        rig->cpu.x = 0x10;
        w65816_rig_step(rig);
        assert_int_equal(rig->cycles[cases[i].cycle].address, cases[i].address);
    }
}

static void only_the_old_instructions_wrap_in_the_stack_page(void **state) {
    (void)state;
    static const struct {
        uint8_t opcode;
        unsigned s, cycle;
        int32_t address;
    } cases[] = {
        {0x20, 0x100, 5, 0x1FF}, /* jsr */
        {0xFC, 0x100, 3, 0x0FF}, /* jsr (a,x) */
        {0x22, 0x100, 7, 0x0FE}, /* jsl */
        {0xF4, 0x100, 4, 0x0FF}, /* pea */
        {0x68, 0x1FF, 3, 0x100}, /* pla */
        {0xAB, 0x1FF, 3, 0x200}, /* plb */
        {0x6B, 0x1FF, 5, 0x202}, /* rtl */
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        w65816_rig *rig = START(EMULATION, 0, cases[i].opcode, 0, 0, 0);
        rig->cpu.s = cases[i].s;
        w65816_rig_step(rig);
        assert_int_equal(rig->cycles[cases[i].cycle].address, cases[i].address);
        assert_int_equal(rig->cpu.s >> 8, 1);
    }
}

static void data_crosses_banks_and_the_program_does_not(void **state) {
    (void)state;
    w65816_rig *rig = START(NATIVE, 0, NOP);
    rig->cpu.pc = 0xFFFF;
    rig->cpu.dbr = 0xFF;
    rig->ram[BANK << 16 | 0xFFFF] = 0xAD; /* lda $FFFF */
    set_word(rig, BANK << 16, 0xFFFF);
    w65816_rig_step(rig);
    assert_cycle(rig, 1, BANK << 16, "-p-r----");
    assert_cycle(rig, 3, 0xFFFFFF, "d--r----");
    assert_cycle(rig, 4, 0x000000, "d--r----");
}

/* ---- Decimal mode ---- */

static unsigned bcd(int number) {
    return number / 1000 << 12 | number / 100 % 10 << 8 | number / 10 % 10 << 4 | number % 10;
}

static void decimal_sums_are_right(void **state) {
    (void)state;
    for (int i = 0; i < 4000; i++) {
        int left = i * 7919 % 10000, right = i * 4657 % 9973, carry = i & 1;
        bool subtract = i & 2;
        int exact = subtract ? left - right - !carry : left + right + carry;
        w65816_rig *rig = START(NATIVE, W65816_P_D | carry, subtract ? 0xE9 : 0x69,
                                (uint8_t)bcd(right), bcd(right) >> 8);
        rig->cpu.a = bcd(left);
        w65816_rig_step(rig);
        assert_int_equal(rig->cpu.a, bcd((exact + 10000) % 10000));
        assert_int_equal(rig->cpu.c, subtract ? exact >= 0 : exact >= 10000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_opcode_takes_its_cycles),
        cmocka_unit_test(modify_locks_the_bus_and_writes_the_high_byte_first),
        cmocka_unit_test(reset_starts_in_emulation_mode_at_the_vector),
        cmocka_unit_test(native_irq_pushes_four_bytes_and_rti_returns),
        cmocka_unit_test(b_tells_brk_from_irq_in_emulation_mode),
        cmocka_unit_test(traps_and_nmi_have_their_own_vectors),
        cmocka_unit_test(irq_is_sampled_as_the_last_cycle_starts),
        cmocka_unit_test(cli_and_sei_act_an_instruction_late),
        cmocka_unit_test(irq_ends_wai_even_when_masked),
        cmocka_unit_test(no_interrupt_ends_stp),
        cmocka_unit_test(a_block_move_can_be_interrupted_between_bytes),
        cmocka_unit_test(only_the_old_modes_wrap_in_the_direct_page),
        cmocka_unit_test(only_the_old_instructions_wrap_in_the_stack_page),
        cmocka_unit_test(data_crosses_banks_and_the_program_does_not),
        cmocka_unit_test(decimal_sums_are_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
