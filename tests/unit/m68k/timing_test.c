/* The order of bus cycles, idle clocks and the interrupt sample in each kind of instruction. */
#include "unit/m68k/program.h"

/* The data registers and the flags start clear. */
static const struct {
    uint16_t words[PROGRAM_WORDS];
    const char *bus;
} instructions[] = {
    {{0x4E71}, "^p"},                              /* nop */
    {{0x7001}, "^p"},                              /* moveq #1,d0 */
    {{0x3018}, "r^p"},                             /* move.w (a0)+,d0 */
    {{0x2230, 0x0002}, "2prr^p"},                  /* move.l 2(a0,d0.w),d1 */
    {{0x303A, 0x0002}, "pp^p"},                    /* move.w 2(pc),d0 */
    {{0x3080}, "w^p"},                             /* move.w d0,(a0) */
    {{0x2080}, "w^wp"},                            /* move.l d0,(a0) */
    {{0x2091}, "rrww^p"},                          /* move.l (a1),(a0) */
    {{0x30C0}, "^wp"},                             /* move.w d0,(a0)+ */
    {{0x20D9}, "rrw^wp"},                          /* move.l (a1)+,(a0)+ */
    {{0x2100}, "^pww"},                            /* move.l d0,-(a0) */
    {{0x317C, 0x0001, 0x0002}, "ppw^p"},           /* move.w #1,2(a0) */
    {{0x217C, 0x0000, 0x0001, 0x0002}, "pppw^wp"}, /* move.l #1,2(a0) */
    {{0x33C0, 0x0001, 0x2340}, "ppw^p"},           /* move.w d0,$12340 */
    {{0x33D0, 0x0001, 0x2340}, "rpwp^p"},          /* move.w (a0),$12340 */
    {{0x48E7, 0xC000}, "pwwww^p"},                 /* movem.l d0-d1,-(sp) */
    {{0x4C98, 0x0003}, "prrr^p"},                  /* movem.w (a0)+,d0-d1 */
    {{0x0108, 0x0002}, "pr^rp"},                   /* movep.w 2(a0),d0 */
    {{0x01C8, 0x0002}, "pwwww^p"},                 /* movep.l d0,2(a0) */
    {{0x43F0, 0x0002}, "2p2^p"},                   /* lea 2(a0,d0.w),a1 */
    {{0x4850}, "^pww"},                            /* pea (a0) */
    {{0x4878, 0x0100}, "pww^p"},                   /* pea $100.w */
    {{0x4E50, 0xFFFC}, "p^wwp"},                   /* link a0,#-4 */
    {{0x4E58}, "r^rp"},                            /* unlk a0 */
    {{0xC188}, "^p2"},                             /* exg d0,a0 */
    {{0xD280}, "^p4"},                             /* add.l d0,d1 */
    {{0xD290}, "rr^p2"},                           /* add.l (a0),d1 */
    {{0xD150}, "r^pw"},                            /* add.w d0,(a0) */
    {{0xD0C0}, "^p4"},                             /* adda.w d0,a0 */
    {{0x5248}, "^p4"},                             /* addq.w #1,a0 */
    {{0x0690, 0x0000, 0x0064}, "pprrpw^w"},        /* addi.l #100,(a0) */
    {{0x0250, 0x0064}, "pr^pw"},                   /* andi.w #100,(a0) */
    {{0x0C80, 0x0000, 0x0064}, "pp^p2"},           /* cmpi.l #100,d0 */
    {{0xB348}, "r^rp"},                            /* cmpm.w (a0)+,(a1)+ */
    {{0x4290}, "rr^pww"},                          /* clr.l (a0) */
    {{0xC308}, "2r^rpw"},                          /* abcd -(a0),-(a1) */
    {{0xD388}, "2rrrr^wpw"},                       /* addx.l -(a0),-(a1) */
    {{0xC0FC, 0xFFFF}, "p^p66"},                   /* mulu #$FFFF,d0 */
    {{0xC1FC, 0x5555}, "p^p66"},                   /* muls #$5555,d0 */
    {{0xC1FC, 0xFFFF}, "p^p36"},                   /* muls #-1,d0 */
    {{0x80FC, 0x0001}, "p132^p"},                  /* divu #1,d0 */
    {{0x81FC, 0x0001}, "p146^p"},                  /* divs #1,d0 */
    {{0xE188}, "^p20"},                            /* lsl.l #8,d0 */
    {{0xE278}, "^p2"},                             /* ror.w d1,d0 */
    {{0xE0D0}, "r^pw"},                            /* asr.w (a0) */
    {{0x0828, 0x0006, 0x0002}, "ppr^p"},           /* btst #6,2(a0) */
    {{0x0880, 0x0010}, "p^p6"},                    /* bclr #16,d0 */
    {{0x50C0}, "^p2"},                             /* st d0 */
    {{0x4AD0}, "r2w^p"},                           /* tas (a0) */
    {{0x6002}, "2p^p"},                            /* bra.s *+4 */
    {{0x6702}, "4^p"},                             /* beq.s *+4 */
    {{0x6700, 0x0006}, "4p^p"},                    /* beq.w *+8 */
    {{0x6102}, "2wwp^p"},                          /* bsr.s *+4 */
    {{0x51C8, 0xFFFE}, "2pp^p"},                   /* dbra d0,* */
    {{0x56C8, 0xFFFE}, "4p^p"},                    /* dbne d0,* */
    {{0x4EF0, 0x0002}, "6p^p"},                    /* jmp 2(a0,d0.w) */
    {{0x4E90}, "pww^p"},                           /* jsr (a0) */
    {{0x4E75}, "rrp^p"},                           /* rts */
    {{0x4E73}, "rrrp^p"},                          /* rte */
    {{0x40D0}, "rp^w"},                            /* move.w sr,(a0) */
    {{0x46C0}, "4p^p"},                            /* move.w d0,sr */
    {{0x003C, 0x0001}, "p8p^p"},                   /* ori.b #1,ccr */
    {{0x4380}, "6^p"},                             /* chk d0,d1 */
    {{0x4E76}, "^p"},                              /* trapv */
    {{0x4E40}, "4wwwrrp2^p"},                      /* trap #0 */
    {{0x4E70}, "4!124^p"},                         /* reset */
};

static void instructions_use_the_bus_in_order(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof instructions / sizeof *instructions; i++) {
        m68k_rig rig;
        program_load(&rig, M68K_SR_S, instructions[i].words);
        assert_step(&rig, instructions[i].bus);
    }
}

static void reset_reads_the_stack_and_the_start(void **state) {
    (void)state;
    m68k_rig rig;
    LOAD(&rig, 0, NOP, RTE);
    m68k_power_on(&rig.cpu);
    assert_step(&rig, "14ppppp2^p");
    assert_int_equal(m68k_sr(&rig.cpu), M68K_SR_S | M68K_SR_MASK);
    assert_int_equal(m68k_ssp(&rig.cpu), STACK);
    assert_int_equal(rig.cpu.pc, START);
    assert_int_equal(rig.cpu.ir, NOP);
    assert_int_equal(rig.cpu.irc, RTE);
}

static void a_prefetched_word_runs_though_overwritten(void **state) {
    (void)state;
    m68k_rig rig;
    LOAD(&rig, 0, 0x20C0, 0x7201, 0x7401); /* move.l d0,(a0)+; moveq #1,d1; moveq #1,d2 */
    rig.cpu.d[0] = 0x72027402;             /* moveq #2,d1; moveq #2,d2 */
    rig.cpu.a[0] = START + 2;
    for (unsigned i = 0; i < 3; i++)
        rig_step(&rig);
    assert_int_equal(rig.cpu.d[1], 1);
    assert_int_equal(rig.cpu.d[2], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_use_the_bus_in_order),
        cmocka_unit_test(reset_reads_the_stack_and_the_start),
        cmocka_unit_test(a_prefetched_word_runs_though_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
