/*
 * Breakpoints on the fast cores, which see only what passes a filter, against the reference cores,
 * which see everything. An argument gives the number of seeds, for a longer search.
 */
#include "debug/debugger.h"
#include "debug/hooks.h"
#include "debug/source/expressions/expression.h"
#include "debug/source/map.h"
#include "differential/amiga/random_guest.h"
#include "differential/iigs/random_code.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 5, MOST_STOPS = 12, ROUNDS = 2, BANK_SIZE = 0x10000, HISTORY = 10 };

/* Stops are counted by their breakpoint's kind, but for the beam, whose place this takes. */
enum { BY_CONDITION = BREAK_BEAM, KINDS };

static uint64_t seeds = 10;

/* Picks breakpoints from the events of a frame, so that they will be met. */
typedef struct {
    uint64_t *seed;
    uint32_t seen[POINTS];
    breakpoint points[POINTS];
} sample;

static bool take_sample(void *context, pf_machine *machine, const pf_trace *event) {
    static const break_kind kinds[POINTS] = {BREAK_ADDRESS, BREAK_REGISTER, BREAK_WRITE,
                                             BREAK_WRITE, BREAK_READ};
    sample *self = context;
    bool is_cycle = event->kind == PF_TRACE_CYCLE && event->size;
    int index = event->kind == PF_TRACE_INSTRUCTION ? 0
                : event->kind == PF_TRACE_REGISTER  ? 1
                : event->write                      ? 2 + is_cycle
                : is_cycle                          ? 4
                                                    : -1;
    uint32_t aliases[INSPECTOR_MAX_ALIASES] = {event->address};
    size_t count = index < 2 ? 1 : hooks_of(machine)->aliases_of(machine->board, event, aliases);
    if (index >= 0 && count && random_below(self->seed, ++self->seen[index]) == 0)
        self->points[index] =
            (breakpoint){.kind = kinds[index],
                         .address = aliases[random_below(self->seed, (uint32_t)count)],
                         .length = 1 + random_below(self->seed, 3)};
    return false;
}

static void assert_same_digest(pf_machine *a, pf_machine *b) {
    assert_int_equal(pf_machine_status(a).time, pf_machine_status(b).time);
    assert_string_equal(pf_machine_digest(a).text, pf_machine_digest(b).text);
}

static void assert_same_hit(const breakpoint_hit *a, const breakpoint_hit *b) {
    assert_int_equal(a->breakpoint, b->breakpoint);
    assert_int_equal(a->at.time, b->at.time);
    assert_int_equal(a->address, b->address);
    assert_int_equal(a->value, b->value);
    assert_int_equal(a->pc, b->pc);
    assert_string_equal(a->by ? a->by : "", b->by ? b->by : "");
}

/* The history leads back to the stop, and to a change that was made there. */
static void check_way_back(pf_machine *const machines[2], moment stop, uint64_t *seed) {
    debug_failure failure;
    assert_true(moment_seek(machines[0], stop, 0, &failure));
    assert_same_digest(machines[0], machines[1]);

    bool is_amiga = pf_machine_status(machines[0]).model->big_endian;
    pf_register_value change = {is_amiga ? "D0" : "A", random_below(seed, 256)};
    for (int core = 0; core < 2; core++) {
        pf_event event = {.kind = PF_EVENT_REGISTERS, .registers = {&change, 1}};
        pf_machine_apply(machines[core], &event, NULL);
        pf_machine_run_frame(machines[core], 0);
    }
    assert_true(pf_machine_seek(machines[0], pf_machine_status(machines[0]).time, 0, NULL));
    assert_same_digest(machines[0], machines[1]);
}

static sample sample_next_frame(pf_machine *machine, uint64_t *seed) {
    sample picked = {0};
    picked.seed = seed;
    pf_machine *ahead = pf_machine_clone(machine, NULL);
    pf_machine_observe(ahead, take_sample, &picked);
    pf_machine_run_frame(ahead, 0);
    pf_machine_destroy(ahead);
    return picked;
}

/* It holds now and then, by a register of the CPU's, by memory, or by a chip that lags. */
static void invent_condition(char *text, size_t size, bool is_amiga, uint32_t address,
                             uint64_t *seed) {
    static const char *const names[2][4] = {{"a", "x + y + s", "OSC00ACC", "*(char *)$E0C02F"},
                                            {"d0", "d1 + a0 + sr", "BPL1PT", "*(short *)$DFF00E"}};
    uint32_t choice = random_below(seed, 6), wanted = random_below(seed, 7);
    if (choice < 4)
        snprintf(text, size, "(%s) %% 7 == %u", names[is_amiga][choice], wanted);
    else
        snprintf(text, size, "*(uint8_t *)%u %% 7 == %u", address, wanted);
}

/* Stops at every hit, and there asks for the condition's value as a user would. */
static bool run_until_true(debugger *self, pf_machine *machine, const char *condition) {
    uint64_t frame = pf_machine_frame(machine)->number;
    breakpoint_hit hit;
    while (pf_machine_frame(machine)->number == frame &&
           debugger_run_frame(self, machine, NULL, 0, &hit)) {
        value_description value;
        debug_failure failure;
        assert_true(expression_describe(self->map, machine, condition, 0, &value, &failure));
        if (value.integer)
            return true;
    }
    return false;
}

/* The fast core is given the condition, and rules out most hits without stopping. */
static void compare_conditions(pf_machine *const machines[2], uint64_t *seed, unsigned *counts) {
    static const source_map no_source;
    sample picked = sample_next_frame(machines[0], seed);
    breakpoint point = picked.points[random_below(seed, POINTS)];
    char condition[64];
    invent_condition(condition, sizeof condition, machines[0]->model->info.big_endian,
                     picked.points[2 + random_below(seed, 2)].address, seed);
    debugger given = {.map = &no_source}, plain = given;
    debug_failure failure;
    assert_true(debugger_set_breakpoints(&plain, machines[1], &point, 1, &failure));
    point.condition = condition;
    assert_true(debugger_set_breakpoints(&given, machines[0], &point, 1, &failure));
    for (int stop = 0; stop < MOST_STOPS; stop++) {
        breakpoint_hit hit;
        bool is_hit = debugger_run_frame(&given, machines[0], NULL, 0, &hit);
        assert_int_equal(is_hit, run_until_true(&plain, machines[1], condition));
        assert_same_digest(machines[0], machines[1]);
        if (!is_hit)
            return;
        counts[BY_CONDITION]++;
    }
}

/* Counts the stops of each kind. */
static void compare_stops(pf_machine *const machines[2], uint64_t *seed, unsigned *counts) {
    compare_conditions(machines, seed, counts);
    sample picked = sample_next_frame(machines[0], seed);
    debugger debuggers[2] = {0};
    debug_failure failure;
    breakpoint_hit hits[2];
    size_t count = POINTS;
    for (int stop = 0; stop < MOST_STOPS; stop++) {
        bool is_hit[2];
        for (int core = 0; core < 2; core++) {
            assert_true(debugger_set_breakpoints(&debuggers[core], machines[core], picked.points,
                                                 count, &failure));
            is_hit[core] =
                debugger_run_frame(&debuggers[core], machines[core], NULL, 0, &hits[core]);
        }
        assert_int_equal(is_hit[0], is_hit[1]);
        assert_same_digest(machines[0], machines[1]);
        if (!is_hit[0])
            return;
        assert_same_hit(&hits[0], &hits[1]);
        counts[hits[0].kind]++;
        /* Or one that is met all the time would take every stop. */
        if (random_below(seed, 2))
            picked.points[hits[0].breakpoint] = picked.points[--count];
        if (count == 1)
            break;
    }
    check_way_back(machines, hits[0].at, seed);
}

static void assert_every_kind_stopped(const unsigned *counts) {
    for (int kind = 0; kind < KINDS; kind++)
        assert_int_not_equal(counts[kind], 0);
}

static void amigas_stop_alike(void **state) {
    unsigned counts[KINDS] = {0};
    for (uint64_t guest = 1; guest <= seeds; guest++) {
        uint64_t seed = ~guest;
        rig *test = rig_new(PF_CORE_FAST);
        test->config.model = *state;
        test->config.history_frames = HISTORY;
        random_guest(test, guest);
        pf_machine *machines[2] = {rig_power_on(test)};
        machines[1] = rig_create(test, PF_CORE_REFERENCE);
        for (int round = 0; round < ROUNDS; round++)
            compare_stops(machines, &seed, counts);
        pf_machine_destroy(machines[1]);
        rig_free(test);
    }
    assert_every_kind_stopped(counts);
}

static void iigses_stop_alike(void **state) {
    (void)state;
    static uint8_t rom[2 * BANK_SIZE];
    unsigned counts[KINDS] = {0};
    for (uint64_t guest = 1; guest <= seeds; guest++) {
        uint64_t seed = guest;
        bool polls = guest % 3 == 0;
        random_code(&seed, rom, BANK_SIZE, guest % 2 ? 3 : 100);
        if (polls)
            random_waits(&seed, rom);
        memcpy(rom + BANK_SIZE, rom, BANK_SIZE);
        pf_register_value start[] = {
            {"E", 0}, {"PBR", 2}, {"PC", polls ? 0 : 0x4000}, {"S", 0x1FFF}};
        pf_event events[] = {{.kind = PF_EVENT_POKE, .poke = {2 * BANK_SIZE, {rom, sizeof rom}}},
                             {.kind = PF_EVENT_REGISTERS, .registers = {start, 4}}};
        pf_machine *machines[2];
        for (int core = 0; core < 2; core++) {
            pf_config config = {
                .model = "iigs", .core = core, .rom = {rom, sizeof rom}, .history_frames = HISTORY};
            machines[core] = pf_machine_create(&config, NULL);
            for (size_t i = 0; i < sizeof events / sizeof *events; i++)
                assert_true(pf_machine_apply(machines[core], &events[i], NULL));
        }
        for (int round = 0; round < ROUNDS; round++)
            compare_stops(machines, &seed, counts);
        pf_machine_destroy(machines[0]);
        pf_machine_destroy(machines[1]);
    }
    assert_every_kind_stopped(counts);
}

/* These have long blits, and draw through shadowing. */
static void demos_stop_alike(void **state) {
    (void)state;
    enum { WARM_UP = 40 };
    unsigned counts[KINDS] = {0};
    for (size_t i = 0; pf_demo_at(i); i++) {
        uint64_t seed = i;
        pf_machine *machines[2] = {pf_machine_create(
            &(pf_config){.demo = pf_demo_at(i)->name, .history_frames = HISTORY}, NULL)};
        for (int frame = 0; frame < WARM_UP; frame++)
            pf_machine_run_frame(machines[0], 0);
        size_t size;
        uint8_t *snapshot = pf_machine_save(machines[0], &size, NULL);
        machines[1] = pf_machine_create(
            &(pf_config){.snapshot = {snapshot, size}, .core = PF_CORE_REFERENCE}, NULL);
        free(snapshot);
        for (uint64_t round = 0; round < seeds / 4; round++)
            compare_stops(machines, &seed, counts);
        pf_machine_destroy(machines[0]);
        pf_machine_destroy(machines[1]);
    }
    assert_every_kind_stopped(counts);
}

int main(int argc, char **argv) {
    if (argc == 2)
        seeds = strtoull(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        {"a500", amigas_stop_alike, .initial_state = "a500"},
        {"a1200", amigas_stop_alike, .initial_state = "a1200"},
        cmocka_unit_test(iigses_stop_alike),
        cmocka_unit_test(demos_stop_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
