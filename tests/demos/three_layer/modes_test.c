/* Every kind of code field against the model. The argument "all" tries every combination. */
#include "audience.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { FULL = 84, PARAMETERS = 0x300, PARAMETER_BYTES = 0x80 };

static const int widths[] = {1, 2, 3, 4, 6, 7, 12, 14, 21, 28, 42, 84};

static bool is_allowed(structure built) {
    bool bank0_taken = built.layers == 3 || built.method == PEI;
    return !(built.animated_tiles && bank0_taken) && !(built.layers == 3 && built.method == PEI) &&
           built.show <= built.layers;
}

/* Odd bytes, so that pictures with and without half words at their edges take turns. */
static audience *start_moving(void) {
    return audience_start((pf_config){
        .memory.fast_kb = 1024,
        SETTINGS({"bg0_speed", -6}, {"bg1_speed", 7}, {"bg2_speed", -3}, {"vertical_speed", 5})});
}

static void build(audience *watcher, structure built) {
    audience_build(watcher, built);
    audience_watch(watcher, 2);
}

/* The guest counts the 208 lines of each column that shows. */
static void check_mix(const audience *watcher) {
    static const char *const names[] = {"opaque_words", "transparent_words", "mixed_words",
                                        "animated_words"};
    const picture *shown = &watcher->finished;
    int top = -((shown->top + SCENE_NEAR_TOP) % TILE_SIZE);
    int counts[COUNT(names)] = {0};
    for (int y = top; y < top + HEIGHT + TILE_SIZE; y++)
        for (int x = -(shown->positions[0] & 2); x < WIDTH; x += 4) {
            int clear = 0;
            for (int i = 0; i < 4; i++)
                clear += picture_near_ink(shown, x + i, y) == INK_CLEAR;
            int fragment = clear % 4 || shown->built.fragments == WORST ? 2 : clear / 4;
            counts[picture_is_animated(shown, x, y) ? 3 : shown->built.layers > 1 ? fragment : 0]++;
        }
    for (size_t i = 0; i < COUNT(names); i++)
        assert_int_equal(audience_reading(watcher, names[i]), counts[i]);
}

static void watch_on_both_cores(audience *watcher, structure built) {
    build(watcher, built);
    check_mix(watcher);
    audience_watch(watcher, 1);
    check_mix(watcher);
    audience_change_core(watcher, PF_CORE_REFERENCE);
    audience_watch(watcher, 2);
    audience_change_core(watcher, PF_CORE_FAST);
}

static void every_kind_of_field_on_both_cores(void **state) {
    (void)state;
    audience *watcher = start_moving();
    int kinds = 0;
    for (int i = 0; i < LAYERS * 8; i++) {
        structure built = {1 + i / 8, FULL, i & 1, i >> 1 & 1, i >> 2 & 1, kinds / 3 % 2, 0};
        if (is_allowed(built)) {
            watch_on_both_cores(watcher, built);
            kinds++;
        }
    }
    assert_int_equal(kinds, 14);
    audience_leave(watcher);
}

static void every_width(void **state) {
    (void)state;
    audience *watcher = start_moving();
    for (size_t i = 0; i < COUNT(widths); i++)
        build(watcher, (structure){3, widths[i], .scene = (int)i / 3 % 2});
    audience_leave(watcher);
}

static void each_layer_alone(void **state) {
    (void)state;
    audience *watcher = start_moving();
    for (int show = SHOW_BG0; show <= SHOW_BG2; show++)
        build(watcher, (structure){3, FULL, .show = show});
    build(watcher, (structure){2, FULL, .method = PEI, .show = SHOW_BG0});
    build(watcher, (structure){2, FULL, .animated_tiles = 1, .show = SHOW_BG1});
    audience_leave(watcher);
}

/* PEI changes its direct page where the ring closes, so try that beside both edges. */
static void pei_crosses_the_rings_end(void **state) {
    (void)state;
    audience *watcher =
        audience_start((pf_config){SETTINGS({"layers", 2}, {"method", PEI}, {"bg0_speed", -6})});
    audience_watch(watcher, 1);
    audience_set(watcher, "bg0_speed", 2);
    audience_watch(watcher, 19);
    assert_true(watcher->finished.positions[0] > 20);
    audience_leave(watcher);
}

static void the_cave_is_mirrored(void **state) {
    (void)state;
    audience *watcher = audience_start(
        (pf_config){SETTINGS({"scene", SCENE_CAVE}, {"show", SHOW_BG2}, {"bg2_speed", 0})});
    audience_watch(watcher, 1);
    for (int y = 0; y < HEIGHT / 2; y++) {
        uint32_t ceiling[WIDTH];
        uint32_t ground[WIDTH];
        audience_read_line(watcher, y, ceiling);
        audience_read_line(watcher, HEIGHT - 1 - y, ground);
        assert_memory_equal(ceiling, ground, sizeof(ceiling));
    }
    assert_int_equal(audience_reading(watcher, "bank0_bg2"), HEIGHT / 2 * (4 * FULL + 5));
    audience_leave(watcher);
}

static void expect_refusal(pf_config config, const char *reason, const char *allowed) {
    pf_error error;
    config.demo = "three-layer";
    assert_null(pf_machine_create(&config, &error));
    if (!strstr(error.message, reason) || !strstr(error.message, allowed))
        fail_msg("%s", error.message);
}

static void refuses_what_cannot_be_built(void **state) {
    (void)state;
    static const char *const divisors = "1, 2, 3, 4, 6, 7, 12, 14, 21, 28, 42";
    for (int width = -1; width <= FULL + 1; width++)
        if (width < 1 || FULL % width != 0)
            expect_refusal((pf_config){SETTINGS({"bg2_width", width})}, "divide 84", divisors);
    expect_refusal((pf_config){SETTINGS({"animated_tiles", 1})}, "exclude BG2", "1 or 2");
    expect_refusal((pf_config){SETTINGS({"method", PEI})}, "cannot mask", "1 or 2");
    expect_refusal((pf_config){SETTINGS({"method", PEI}, {"layers", 2}, {"animated_tiles", 1})},
                   "direct page", "indirect");
    expect_refusal((pf_config){SETTINGS({"layers", 1}, {"show", SHOW_BG1})}, "no BG1", "bg0");
    expect_refusal((pf_config){SETTINGS({"layers", 2}, {"show", SHOW_BG2})}, "BG2", "bg1");
}

/* On another emulator, nothing stores the parameters. */
static void draws_three_layers_with_every_parameter_zero(void **state) {
    (void)state;
    static const uint8_t zeros[PARAMETER_BYTES];
    audience *watcher = audience_start((pf_config){SETTINGS({"layers", 1})});
    audience_poke(watcher, PARAMETERS, zeros, sizeof(zeros));
    watcher->held = (controls){.built = {.layers = 3, .bg2_width = FULL}};
    audience_watch(watcher, 3);
    audience_leave(watcher);
}

static void every_combination_on_both_cores(void **state) {
    (void)state;
    audience *watcher = start_moving();
    for (int i = 0; i < LAYERS * 64; i++)
        for (size_t w = 0; w < COUNT(widths); w++) {
            structure built = {1 + i / 64, widths[w],  i & 1,     i >> 1 & 1,
                               i >> 2 & 1, i >> 5 & 1, i >> 3 & 3};
            if (is_allowed(built) && (built.layers == 3 || built.bg2_width == FULL))
                watch_on_both_cores(watcher, built);
        }
    audience_leave(watcher);
}

int main(int argc, char **argv) {
    const struct CMUnitTest all[] = {cmocka_unit_test(every_combination_on_both_cores)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_field_on_both_cores),
        cmocka_unit_test(every_width),
        cmocka_unit_test(each_layer_alone),
        cmocka_unit_test(pei_crosses_the_rings_end),
        cmocka_unit_test(the_cave_is_mirrored),
        cmocka_unit_test(refuses_what_cannot_be_built),
        cmocka_unit_test(draws_three_layers_with_every_parameter_zero),
    };
    if (argc > 1 && strcmp(argv[1], "all") == 0)
        return cmocka_run_group_tests(all, NULL, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
