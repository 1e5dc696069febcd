/* Observing a machine, and taking it back through its history. */
#include "differential/invariants/checks.h"
#include "differential/invariants/random_event.h"
#include "differential/invariants/subject.h"

#include <stdlib.h>

enum { HISTORY = 120, MOMENTS = 6 };

static pf_machine *restore(uint8_t *snapshot, size_t size) {
    pf_machine *machine =
        must_create((pf_config){.snapshot = {snapshot, size}, .history_frames = HISTORY});
    free(snapshot);
    return machine;
}

static pf_machine *with_history(void) {
    pf_machine *plain = subject_under_way(PF_CORE_FAST);
    size_t size;
    uint8_t *snapshot = pf_machine_save(plain, &size, NULL);
    pf_machine_destroy(plain);
    return restore(snapshot, size);
}

static bool stop_at_random(void *context, pf_machine *machine, const pf_trace *event) {
    pf_register registers[PF_MAX_REGISTERS];
    pf_instruction instruction;
    if (random_below(&seed, 3000))
        return false;
    pf_machine_registers(machine, registers);
    pf_machine_disassemble(machine, PF_CODE_CPU, event->address, 0, &instruction, NULL);
    ++*(int *)context;
    return true;
}

static void observing_and_its_stops_change_nothing(void **state) {
    (void)state;
    pf_machine *plain = subject_under_way(PF_CORE_FAST), *twin = subject_under_way(PF_CORE_FAST);
    int stops = 0;
    for (int i = 0; i < 6; i++) {
        random_event input;
        random_input(&input);
        apply_to_both(plain, twin, &input.event);
        pf_machine_observe(twin, i % 2 ? NULL : stop_at_random, &stops);
        pf_machine_run_frame(plain, PF_DRAW_EVERYTHING);
        while (!pf_machine_run_until(twin, UINT64_MAX, PF_DRAW_EVERYTHING))
            continue;
        assert_same_frame(plain, twin);
    }
    assert_true(stops > 10);
    pf_machine_destroy(plain);
    pf_machine_destroy(twin);
}

static uint64_t now(const pf_machine *machine) {
    return pf_machine_status(machine).time;
}

/* Runs on with input, and returns a clone from a moment that has none. */
static pf_machine *play(pf_machine *machine, int frames) {
    for (int i = 0; i < frames; i++) {
        random_event input;
        random_input(&input);
        pf_machine_run_until(machine, now(machine) + 1 + random_below(&seed, 50000),
                             PF_DRAW_SCREEN);
        pf_machine_apply(machine, &input.event, NULL);
        pf_machine_run_frame(machine, PF_DRAW_SCREEN);
    }
    pf_machine *moment = pf_machine_clone(machine, NULL);
    assert_non_null(moment);
    return moment;
}

static void any_moment_of_the_history_comes_back_exactly(void **state) {
    (void)state;
    pf_machine *machine = with_history(), *moments[MOMENTS];
    for (int i = 0; i < MOMENTS; i++)
        moments[i] = play(machine, HISTORY / MOMENTS);
    for (int i = 0; i < MOMENTS; i++) {
        pf_machine *moment = moments[i * 5 % MOMENTS];
        pf_machine *copy = pf_machine_recall(machine, now(moment), PF_DRAW_SCREEN, NULL);
        assert_non_null(copy);
        assert_same_frame(copy, moment);
        pf_machine_destroy(copy);
        assert_true(pf_machine_seek(machine, now(moment), PF_DRAW_SCREEN, NULL));
        assert_same_frame(machine, moment);
    }
    while (now(machine) < now(moments[MOMENTS - 1]))
        pf_machine_run_frame(machine, PF_DRAW_SCREEN);
    assert_same_frame(machine, moments[MOMENTS - 1]);

    random_event input;
    do
        random_input(&input);
    while (input.event.kind == PF_EVENT_SETTINGS);
    assert_true(pf_machine_seek(machine, now(moments[1]), 0, NULL));
    assert_true(pf_machine_apply(machine, &input.event, NULL));
    assert_false(pf_machine_seek(machine, now(moments[2]), 0, NULL));
    for (int i = 0; i < MOMENTS; i++)
        pf_machine_destroy(moments[i]);
    pf_machine_destroy(machine);
}

static void a_snapshot_can_bring_its_last_frames(void **state) {
    (void)state;
    pf_machine *machine = with_history(), *before = play(machine, 1);
    for (int i = 0; i < 4; i++)
        pf_machine_run_frame(machine, 0);
    size_t size;
    uint8_t *snapshot = pf_machine_save_with_history(machine, 10, &size, NULL);
    pf_machine *restored = restore(snapshot, size);
    assert_same_frame(restored, machine);
    assert_int_equal(pf_machine_history(restored).first, pf_machine_frame(before)->number + 1);
    assert_true(pf_machine_seek(restored, now(before), 0, NULL));
    assert_same_state(restored, before);
    pf_machine_destroy(restored);
    pf_machine_destroy(before);
    pf_machine_destroy(machine);
}

static int run_group(const char *name) {
    const struct CMUnitTest tests[] = {
        SEEDED_TEST(observing_and_its_stops_change_nothing),
        SEEDED_TEST(any_moment_of_the_history_comes_back_exactly),
        SEEDED_TEST(a_snapshot_can_bring_its_last_frames),
    };
    return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}

int main(int argc, char **argv) {
    return subject_run_each(argc, argv, run_group);
}
