/* The A1200's fetch widths. */
#include "run.h"

#include <string.h>

static const struct {
    int width, fetches_a_line, most_copies[DRIVERS];
} fetches[] = {{16, 19, {42, 44}}, {32, 11, {60, 62}}, {64, 6, {71, 73}}};

enum { FETCHES = sizeof fetches / sizeof *fetches };

/* 70 pictures take the fastest bands, and the flat landscape, through every delay. */
static void every_width_shows_the_same_pictures_from_fewer_slots(void **state) {
    (void)state;
    bob_settings settings = model_defaults;
    settings.mode = MODE_MIXED;
    settings.count = 12;
    demo_run run = run_start(settings, PF_CORE_FAST);
    for (int i = 0; i < FETCHES * DRIVERS; i++) {
        settings.fetch_width = fetches[i / DRIVERS].width;
        settings.driver = i % DRIVERS;
        run_set(&run, settings);
        run_pictures(&run, 4);
        for (int picture = 0; picture < 70; picture++) {
            assert_int_equal(run_frame(&run, PF_DRAW_SCREEN), 1);
            run_assert_shows_model(&run);
        }
        assert_int_equal(run_slots(&run, "bitplane"),
                         SCREEN_HEIGHT * 8 * fetches[i / DRIVERS].fetches_a_line);
    }
    pf_machine_destroy(run.machine);
}

static bool fits(bob_settings settings) {
    demo_run run = run_start(settings, PF_CORE_FAST);
    run_pictures(&run, 10);
    bool fitted = run.frame->overruns == 0;
    pf_machine_destroy(run.machine);
    return fitted;
}

static void the_most_copies_are_the_manuals(void **state) {
    (void)state;
    for (int i = 0; i < FETCHES * DRIVERS; i++) {
        bob_settings settings = model_defaults;
        settings.fetch_width = fetches[i / DRIVERS].width;
        settings.driver = i % DRIVERS;
        settings.count = fetches[i / DRIVERS].most_copies[settings.driver];
        assert_true(fits(settings));
        settings.count++;
        assert_false(fits(settings));
    }
}

static void an_a500_names_the_model_for_a_wide_fetch(void **state) {
    (void)state;
    pf_setting wide = {"fetch_width", 32};
    pf_config config = {.demo = "fast-bobs", .settings = &wide, .setting_count = 1};
    pf_error error;
    assert_null(pf_machine_create(&config, &error));
    assert_non_null(strstr(error.message, "use the model a1200"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_shows_the_same_pictures_from_fewer_slots),
        cmocka_unit_test(the_most_copies_are_the_manuals),
        cmocka_unit_test(an_a500_names_the_model_for_a_wide_fetch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
