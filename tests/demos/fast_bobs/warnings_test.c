#include "run.h"

#include <string.h>

typedef struct {
    bool trails, bites;
} faults;

/* A trail is ink outside every bob's box. A bite is art that a later copy has blanked. */
static void find_faults(const demo_run *run, faults *found) {
    static model_bobs expected;
    static model_layer shown;
    model_draw_bobs(&run->settings, run_bobs_shown(run), &expected);
    run_get_bobs(run, &shown);
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        if (memcmp(shown.ink[y], expected.whole.ink[y], SCREEN_WIDTH) == 0)
            continue;
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            uint8_t ink = shown.ink[y][x];
            if (ink == expected.whole.ink[y][x])
                continue;
            if (ink == expected.copied.ink[y][x])
                found->bites = true;
            else if (!expected.boxes.ink[y][x] || run->settings.mode == MODE_MIXED)
                found->trails = true;
            else
                fail_msg("picture %d is wrong at %d, %d", run->shown, x, y);
        }
    }
}

static faults warned_of(const demo_run *run) {
    return (faults){run_reading(run, "trails"),
                    run_reading(run, "too_close") || run_reading(run, "too_many")};
}

/* Watches until all that is warned of has been seen, or else for a whole dance. */
static void assert_faults(bob_settings settings, faults expected) {
    demo_run run = run_start(settings, PF_CORE_FAST);
    faults warned = warned_of(&run), found = {0};
    assert_int_equal(warned.trails, expected.trails);
    assert_int_equal(warned.bites, expected.bites);
    int pictures = settings.speed ? FORMATION_STEPS / settings.speed : 4;
    bool any = warned.trails || warned.bites;
    while (pictures-- > 0 &&
           !(any && found.trails >= warned.trails && found.bites >= warned.bites)) {
        run_frame(&run, run_bobs_view(&run));
        find_faults(&run, &found);
    }
    if (found.trails != warned.trails || found.bites != warned.bites)
        fail_msg("%d bobs, speed %d, margin %d, spacing %d, buffering %d: trails %d, bites %d",
                 settings.count, settings.speed, settings.margin, settings.spacing,
                 settings.buffering, found.trails, found.bites);
    pf_machine_destroy(run.machine);
}

/* The default, a speed of 1 with two buffers, is clean through its dance in pictures_test.c. */
static void trails_appear_with_one_pixel_too_little_margin(void **state) {
    (void)state;
    for (int i = 0; i < MAX_SPEED * BUFFERINGS; i++) {
        bob_settings settings = model_defaults;
        settings.speed = 1 + i / BUFFERINGS;
        settings.buffering = i % BUFFERINGS;
        settings.driver = settings.speed % DRIVERS;
        int needed = settings.speed * (settings.buffering == DOUBLE ? 2 : 1);
        settings.count = needed > 2 ? 12 : 1; /* a margin below 2 would also bite */
        settings.margin = needed;
        if (settings.speed > 1 || settings.buffering == SINGLE)
            assert_faults(settings, (faults){0});
        settings.margin--;
        assert_faults(settings, (faults){.trails = true});
    }
}

static void neighbours_are_bitten_with_one_line_too_little_spacing(void **state) {
    (void)state;
    bob_settings settings = model_defaults;
    settings.spacing = 29;
    assert_faults(settings, (faults){.bites = true});
    settings.speed = 3;
    settings.margin = 6;
    settings.spacing = 26;
    assert_faults(settings, (faults){0});
    settings.spacing = 25;
    assert_faults(settings, (faults){.bites = true});
    settings.count = FORMATION_COLUMNS;
    assert_faults(settings, (faults){0});
}

static void a_narrow_margin_or_one_bob_too_many_bites(void **state) {
    (void)state;
    bob_settings settings = model_defaults;
    settings.count = 43;
    assert_faults(settings, (faults){.bites = true});
    settings.count = FORMATION_COLUMNS;
    settings.margin = 1;
    settings.buffering = SINGLE;
    assert_faults(settings, (faults){.bites = true});
    settings.buffering = DOUBLE;
    assert_faults(settings, (faults){.trails = true, .bites = true});
}

static void cookie_cuts_need_no_margin_or_spacing(void **state) {
    (void)state;
    bob_settings settings = model_defaults;
    settings.count = 12;
    settings.speed = MAX_SPEED;
    settings.margin = 0;
    settings.spacing = MIN_SPACING;
    for (settings.mode = MODE_COOKIE; settings.mode < MODES; settings.mode++)
        assert_faults(settings, (faults){0});

    settings.mode = MODE_MIXED; /* but with room in the grid, most of its bobs are copies */
    settings.margin = 2;
    settings.spacing = ROW_PITCH;
    assert_faults(settings, (faults){.trails = true});
}

static void trails_go_when_their_warning_does(void **state) {
    (void)state;
    bob_settings fast = model_defaults, slow = model_defaults;
    fast.speed = MAX_SPEED;
    bob_settings none = fast;
    none.count = 0;
    demo_run run = run_start(fast, PF_CORE_FAST);
    const bob_settings walk[] = {fast, slow, fast, none};
    for (size_t i = 0; i < sizeof(walk) / sizeof(walk[0]); i++) {
        run_set(&run, walk[i]);
        run_pictures(&run, i % 2 ? 2 : 40);
        faults found = {0};
        for (int frame = 0; frame < 4; frame++) {
            run_frame(&run, run_bobs_view(&run));
            find_faults(&run, &found);
        }
        assert_int_equal(found.trails, i % 2 == 0);
        assert_int_equal(warned_of(&run).trails, found.trails);
        assert_int_equal(run_reading(&run, "margin_needed"), 2 * walk[i].speed);
        assert_int_equal(run_reading(&run, "spacing_needed"), 30);
    }
    pf_machine_destroy(run.machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trails_appear_with_one_pixel_too_little_margin),
        cmocka_unit_test(neighbours_are_bitten_with_one_line_too_little_spacing),
        cmocka_unit_test(a_narrow_margin_or_one_bob_too_many_bites),
        cmocka_unit_test(cookie_cuts_need_no_margin_or_spacing),
        cmocka_unit_test(trails_go_when_their_warning_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
