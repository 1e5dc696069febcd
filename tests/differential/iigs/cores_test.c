/*
 * Runs both cores side by side on memory full of random code, and compares them at random stops.
 * An argument gives the number of seeds, for a longer search.
 */
#include "common/machine.h"
#include "differential/iigs/random_code.h"
#include "iigs/fast/fast.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { CORES = 2, FRAMES = 6, DEFAULT_SEEDS = 24 };

static unsigned long seeds = DEFAULT_SEEDS;

typedef struct {
    uint64_t first_seed, seed;
    pf_machine *machines[CORES];
} pair;

static iigs *board(const pair *both, int core) {
    return both->machines[core]->board;
}

static void fill_with_copies(uint8_t *memory, size_t size, const uint8_t *bank) {
    for (size_t start = 0; start < size; start += IIGS_BANK_SIZE)
        memcpy(memory + start, bank, IIGS_BANK_SIZE);
}

static pair create_pair(uint64_t seed) {
    static const uint32_t calms[] = {3, 30, 1000};
    static uint8_t code[IIGS_BANK_SIZE], rom[IIGS_ROM_03_SIZE];
    pair both = {seed, seed, {0}};
    random_code(&both.seed, code, sizeof code, calms[seed % 3]);
    fill_with_copies(rom, sizeof rom, code);

    for (int core = 0; core < CORES; core++) {
        pf_config config = {.model = "iigs", .core = core};
        config.rom = (pf_bytes){rom, seed % 4 ? IIGS_ROM_03_SIZE : IIGS_ROM_01_SIZE};
        both.machines[core] = pf_machine_create(&config, NULL);
        assert_non_null(both.machines[core]);
        iigs *gs = board(&both, core);
        fill_with_copies(gs->fast_ram, gs->fast_ram_size, code);
        fill_with_copies(gs->slow_ram, sizeof gs->slow_ram, code);
        gs->switches.newvideo = IIGS_NEWVIDEO_SHR;
        /* Random SCBs ask for 640 mode and an interrupt on every other line. */
        for (int line = 0; seed % 2 && line < IIGS_SCREEN_LINES; line++)
            gs->slow_ram[IIGS_SHR_IN_SLOW_RAM + IIGS_SCBS + line] &= line % 32 ? 0x3F : 0x7F;
    }
    return both;
}

/* Random code soon gets stuck, so the CPU is put somewhere else, often aimed at the beam. */
static void restart_cpus(pair *both) {
    static const uint8_t banks[] = {0x00, 0x02, 0x02, 0x05, 0xE0, 0xFE, 0xFF};
    uint64_t *seed = &both->seed;
    uint32_t line = board(both, 0)->bus.tick / IIGS_ROW_TICKS - IIGS_BORDER_ROWS;
    uint16_t beam = (uint16_t)(IIGS_SHR_START + line * IIGS_LINE_BYTES + random_below(seed, 400));

    w65816 cpu = {0};
    cpu.pbr = banks[random_below(seed, sizeof banks)];
    cpu.pc = (uint16_t)(random_below(seed, IIGS_BANK_SIZE) & -RANDOM_CODE_ALIGNMENT);
    cpu.s = random_below(seed, 2) ? beam : random_offset(seed);
    cpu.d = random_below(seed, 2) ? beam : random_offset(seed) & 0xFF00;
    cpu.a = random_offset(seed);
    cpu.x = (uint16_t)random_below(seed, 300);
    cpu.y = (uint16_t)random_below(seed, 300);
    cpu.dbr = (uint8_t)random_below(seed, 3);
    cpu.e = random_below(seed, 8) == 0;
    cpu.attention = random_below(seed, 16) ? 0 : W65816_WAITING;
    w65816_set_p(&cpu, random_below(seed, 256));
    bool quieten = random_below(seed, 2);
    for (int core = 0; core < CORES; core++) {
        iigs *gs = board(both, core);
        gs->cpu = cpu;
        if (quieten) {
            gs->io.intflag = 0;
            gs->io.vgcint &= IIGS_VGCINT_ENABLES;
            gs->switches.state |= IIGS_STATE_RAMWRT;
        }
    }
}

static void require(const pair *both, bool same, const char *what) {
    if (!same)
        fail_msg("seed %" PRIu64 ": the cores differ in %s at time %" PRIu64, both->first_seed,
                 what, iigs_time(board(both, PF_CORE_REFERENCE)));
}

static void compare_output(const pair *both) {
    const output *one = &both->machines[0]->output, *other = &both->machines[1]->output;
    require(both, one->scale == other->scale, "scale");
    if (one->draw & PF_DRAW_BUS_MAP)
        require(both, !memcmp(one->bus_map, other->bus_map, IIGS_FRAME_TICKS), "the bus map");
    size_t size = IIGS_PICTURE_ROWS * one->stride * sizeof(uint32_t);
    if (one->draw & PF_DRAW_SCREEN)
        require(both, !memcmp(one->pixels[0], other->pixels[0], size), "pixels");
}

static void compare(const pair *both) {
    const iigs *one = board(both, 0), *other = board(both, 1);
    const pf_frame *frame = pf_machine_frame(both->machines[0]);
    const pf_frame *other_frame = pf_machine_frame(both->machines[1]);
    require(both, iigs_time(one) == iigs_time(other), "time");
    require(both, !memcmp(one->bus.used, other->bus.used, sizeof one->bus.used), "owners");
    require(both, !memcmp(frame->used, other_frame->used, sizeof frame->used), "statistics");
    require(both, !memcmp(frame->zones, other_frame->zones, sizeof frame->zones), "zones");
    require(both,
            !strcmp(pf_machine_digest(both->machines[0]).text,
                    pf_machine_digest(both->machines[1]).text),
            "state");
    compare_output(both);
}

static void run_pair(pair *both) {
    static const uint32_t strides[] = {200, 3000, 20000, 60000};
    static const unsigned draws[] = {PF_DRAW_EVERYTHING, PF_DRAW_EVERYTHING, PF_DRAW_SCREEN, 0};
    while (pf_machine_frame(both->machines[0])->number < FRAMES) {
        if (random_below(&both->seed, 4))
            restart_cpus(both);
        uint32_t stride = strides[random_below(&both->seed, 4)];
        uint64_t until = iigs_time(board(both, 0)) + 1 + random_below(&both->seed, stride);
        unsigned draw = draws[random_below(&both->seed, 4)];
        for (int core = 0; core < CORES; core++)
            pf_machine_run_until(both->machines[core], until, draw);
        compare(both);
    }
}

static void the_cores_agree_and_every_shortcut_is_taken(void **state) {
    (void)state;
    uint64_t taken[IIGS_SHORTCUTS] = {0};
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        pair both = create_pair(seed);
        run_pair(&both);
        for (int shortcut = 0; shortcut < IIGS_SHORTCUTS; shortcut++)
            taken[shortcut] += board(&both, PF_CORE_FAST)->fast->taken[shortcut];
        for (int core = 0; core < CORES; core++)
            pf_machine_destroy(both.machines[core]);
    }
    for (int shortcut = 0; shortcut < IIGS_SHORTCUTS; shortcut++)
        if (taken[shortcut] < 100)
            fail_msg("shortcut %d was taken only %" PRIu64 " times", shortcut, taken[shortcut]);
}

int main(int argc, char **argv) {
    if (argc > 1)
        seeds = strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cores_agree_and_every_shortcut_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
