/*
 * Code in chip RAM on both cores, with all DMA on. The Copper takes it for its list. An input of
 * odd length runs on the A1200.
 */
#include "fuzz/target.h"

enum { ROM_SIZE = 256 << 10, CODE = 0x400, LONGEST = 0x1000, VECTORS = 64, STARTED = 300 };
enum { HANDLER = 0x3F0, TICKS = 9000 };

static pf_machine *start(pf_core core, pf_bytes ram) {
    test_file rom = {0};
    TEST_FILE_LONGS(&rom, 0x7000, 0xFC0008);
    TEST_FILE_WORDS(&rom, 0x4BF9, 0x00BF, 0xE001, /* lea CIAA_PRA,a5 */
                    0x1B7C, 0x0003, 0x0200,       /* move.b #3,DDRA(a5): the overlay goes */
                    0x4DF9, 0x00DF, 0xF000,       /* lea CUSTOM,a6 */
                    0x4A78, 0x0006, 0x67FA,       /* until the vectors are there */
                    0x2D7C, 0x0000, CODE, 0x0080, /* move.l #CODE,COP1LC(a6) */
                    0x3D7C, 0x0002, 0x002E,       /* move.w #CDANG,COPCON(a6) */
                    0x3D7C, 0x83FF, 0x0096,       /* move.w #all,DMACON(a6) */
                    0x4EF8, CODE);
    test_file_fill(&rom, 0, ROM_SIZE - rom.size);
    pf_machine *machine = pf_machine_create(&(pf_config){.model = ram.size % 2 ? "a1200" : "a500",
                                                         .core = core,
                                                         .rom = test_file_bytes(rom)},
                                            NULL);
    test_file_free(&rom);
    pf_machine_run_until(machine, STARTED, 0);
    fuzz_require(pf_machine_apply(machine, &(pf_event){PF_EVENT_POKE, .poke = {0, ram}}, NULL),
                 "the code is in place");
    return machine;
}

void fuzz_one(pf_bytes input) {
    if (input.size == 0 || input.size > LONGEST)
        return;
    test_file ram = {0};
    for (int i = 0; i < VECTORS; i++)
        TEST_FILE_LONGS(&ram, HANDLER);
    test_file_fill(&ram, 0, HANDLER - ram.size);
    TEST_FILE_WORDS(&ram, 0x54AF, 0x0002, 0x4E73); /* addq.l #2,2(sp); rte */
    test_file_fill(&ram, 0, CODE - ram.size);
    test_file_add(&ram, input);

    pf_machine *machines[] = {start(PF_CORE_FAST, test_file_bytes(ram)),
                              start(PF_CORE_REFERENCE, test_file_bytes(ram))};
    fuzz_compare_cores(machines, TICKS + input.data[input.size - 1]);
    pf_machine_destroy(machines[0]);
    pf_machine_destroy(machines[1]);
    test_file_free(&ram);
}

void fuzz_seeds(void (*add)(pf_bytes seed)) {
    enum { MOVE_TO_CUSTOM = 0x3D7C, BRA = 0x6000 };
    static const uint16_t writes[][2] = {
        {0x08E, 0x1081}, {0x090, 0x2CC1}, {0x092, 0x0038}, {0x094, 0x00D0}, {0x100, 0x6600},
        {0x102, 0x0035}, {0x140, 0x1050}, {0x144, 0xF0F0}, {0x0A6, 0x0080}, {0x09A, 0xC060},
        {0x044, 0xFFFF}, {0x040, 0x49F0}, {0x056, 0x4000}, {0x058, 0x0403}, {0x1FC, 0x0005},
        {0x106, 0x0CC2}, {0x10C, 0x3322},
    };
    enum { COUNT = sizeof writes / sizeof *writes };
    test_file by_cpu = {0};
    test_file by_copper = {0};
    TEST_FILE_WORDS(&by_copper, BRA | 0x0180, 0x0000);
    for (int i = 0; i < COUNT; i++) {
        TEST_FILE_WORDS(&by_cpu, MOVE_TO_CUSTOM, writes[i][1], writes[i][0]);
        TEST_FILE_WORDS(&by_copper, writes[i][0], writes[i][1]);
    }
    TEST_FILE_WORDS(&by_cpu, 0x302E, 0x0006, 0x1215, BRA | (uint8_t)(-6 * COUNT - 8));
    TEST_FILE_WORDS(&by_copper, 0x1C41, 0xFFFE, 0x0180, 0x0F00, 0xFFFF, 0xFFFE);
    add((pf_bytes){by_cpu.data, by_cpu.size - 1});
    add((pf_bytes){by_copper.data, by_copper.size - 1});
    fuzz_add_file(add, by_cpu);
    fuzz_add_file(add, by_copper);
}
