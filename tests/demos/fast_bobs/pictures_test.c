#include "run.h"

#include <string.h>

enum { BITMAP_ADDRESS = AGA ? 0x80008 : 0x30000, ROW_BYTES = 40, HIDDEN_BYTES = 2 };

static void assert_frames_match(demo_run *run, int frames, unsigned draw) {
    while (frames-- > 0) {
        assert_int_equal(run_frame(run, draw), 1);
        run_assert_shows_model(run);
    }
    assert_int_equal(run->frame->overruns, 0);
}

static void the_default_shows_the_model_through_the_whole_dance(void **state) {
    (void)state;
    demo_run run = run_start(model_defaults, PF_CORE_FAST);
    const pf_demo *demo = pf_machine_status(run.machine).demo;
    for (size_t i = 0; i < demo->param_count && !AGA; i++)
        assert_int_equal(pf_machine_status(run.machine).settings[i], demo->params[i].initial);
    for (int i = 0; i < FORMATION_STEPS + 10; i++) {
        assert_frames_match(&run, 1, PF_DRAW_SCREEN);
        assert_int_equal(run_slots(&run, "blitter"), 42 * 2 * BOB_WORDS);
    }
    pf_machine_destroy(run.machine);
}

/* A single buffer shows whole pictures only while the blits stay ahead of the beam. */
static void every_mode_driver_and_buffering_matches_on_both_cores(void **state) {
    (void)state;
    static const int counts[BUFFERINGS][MODES] = {{42, 6, 4, 6}, {42, 20, 15, 42}};
    demo_run run[] = {run_start(model_defaults, PF_CORE_FAST),
                      run_start(model_defaults, PF_CORE_REFERENCE)};
    for (int i = 0; i < MODES * DRIVERS * BUFFERINGS; i++) {
        bob_settings settings = model_defaults;
        settings.mode = i % MODES;
        settings.driver = i / MODES % DRIVERS;
        settings.buffering = i / MODES / DRIVERS;
        settings.count = counts[settings.buffering][settings.mode];
        for (int core = 0; core < 2; core++) {
            run_set(&run[core], settings);
            run_pictures(&run[core], 4);
            assert_frames_match(&run[core], 2, PF_DRAW_EVERYTHING);
        }
        assert_string_equal(pf_machine_digest(run[0].machine).text,
                            pf_machine_digest(run[1].machine).text);
    }
    pf_machine_destroy(run[0].machine);
    pf_machine_destroy(run[1].machine);
}

static void read_bitmap(demo_run *run, model_layer *out) {
    static uint8_t bytes[SCREEN_HEIGHT][PLANES][ROW_BYTES];
    assert_true(pf_machine_read(run->machine, BITMAP_ADDRESS, **bytes, sizeof(bytes), NULL));
    memset(out, 0, sizeof(*out));
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int plane = 0; plane < PLANES; plane++)
            for (int x = 0; x < SCREEN_WIDTH; x++)
                out->ink[y][x] |= (bytes[y][plane][HIDDEN_BYTES + x / 8] >> (7 - x % 8) & 1)
                                  << plane;
}

static void a_single_buffer_that_flickers_still_ends_each_picture_whole(void **state) {
    (void)state;
    static model_bobs expected;
    static model_layer bitmap;
    for (int i = DRIVERS; i < MODES * DRIVERS; i++) {
        bob_settings settings = model_defaults;
        settings.buffering = SINGLE;
        settings.mode = i / DRIVERS;
        settings.driver = i % DRIVERS;
        settings.count = settings.mode == MODE_MIXED ? 42 : 16;
        demo_run run = run_start(settings, PF_CORE_FAST);
        bool flickered = false;
        for (int frame = 0; frame < 8; frame++) {
            assert_int_equal(run_frame(&run, PF_DRAW_SCREEN), 1);
            flickered |= !run_shows(&run, &settings, &(pf_error){0});
            read_bitmap(&run, &bitmap);
            model_draw_bobs(&settings, run_bobs_shown(&run), &expected);
            assert_memory_equal(&bitmap, &expected.whole, sizeof(bitmap));
        }
        assert_true(flickered && run_reading(&run, "flicker"));
        pf_machine_destroy(run.machine);
    }
}

/* The bobs' playfield is blank, so only something poked into it tells a restore from a clear. */
static void only_the_restore_mode_keeps_what_is_under_a_bob(void **state) {
    (void)state;
    static uint8_t pattern[SCREEN_HEIGHT * PLANES * ROW_BYTES], after[sizeof(pattern)];
    for (size_t i = 0; i < sizeof(pattern); i++)
        pattern[i] = i % 251;
    for (int i = 0; i < MODES * DRIVERS; i++) {
        bob_settings none = model_defaults;
        none.count = 0;
        none.mode = i / DRIVERS;
        none.driver = i % DRIVERS;
        bob_settings many = none;
        many.count = 50;
        demo_run run = run_start(none, PF_CORE_FAST);
        run_apply(&run, (pf_event){.kind = PF_EVENT_POKE,
                                   .poke = {BITMAP_ADDRESS, {pattern, sizeof(pattern)}}});
        run_set(&run, many);
        run_pictures(&run, 5);
        run_set(&run, none);
        run_pictures(&run, 5);
        assert_true(pf_machine_read(run.machine, BITMAP_ADDRESS, after, sizeof(after), NULL));
        assert_int_equal(memcmp(after, pattern, sizeof(after)) == 0, none.mode == MODE_RESTORE);
        pf_machine_destroy(run.machine);
    }
}

static void mixed_bobs_are_cut_only_while_they_overlap(void **state) {
    (void)state;
    static model_bobs expected;
    for (int driver = 0; driver < DRIVERS; driver++) {
        bob_settings settings = model_defaults;
        settings.mode = MODE_MIXED;
        settings.driver = driver;
        settings.count = driver == DRIVER_CPU ? 42 : 15;
        demo_run run = run_start(settings, PF_CORE_FAST);
        unsigned cookie_counts = 0;
        for (int frame = 0; frame < FLIGHT_STEPS; frame++) {
            assert_frames_match(&run, 1, PF_DRAW_SCREEN);
            /* The readings are of the last picture planned, which the Copper has yet to draw. */
            model_draw_bobs(&settings, run.shown + 1 + driver, &expected);
            assert_int_equal(memcmp(&expected.copied, &expected.whole, sizeof(model_layer)), 0);
            assert_int_equal(run_reading(&run, "cookie_bobs"), expected.cookies);
            assert_int_equal(run_reading(&run, "copy_bobs"), settings.count - expected.cookies);
            cookie_counts |= 1U << expected.cookies;
        }
        assert_true(cookie_counts & 1U << (driver == DRIVER_CPU ? FLYERS : 0));
        assert_true(cookie_counts & 1U << 2);
        pf_machine_destroy(run.machine);
    }
}

/* Without BLTPRI, a busy CPU can put off a blit's last write, which the Copper must wait for. */
static void the_coppers_blits_are_whole_while_the_cpu_takes_slots(void **state) {
    (void)state;
    bob_settings settings = model_defaults;
    settings.mode = MODE_MIXED;
    settings.driver = DRIVER_COPPER;
    settings.bltpri = false;
    settings.count = 43;
    for (pf_core core = PF_CORE_FAST; core <= PF_CORE_REFERENCE; core++) {
        demo_run run = run_start(settings, core);
        assert_frames_match(&run, core == PF_CORE_FAST ? 40 : 12, PF_DRAW_SCREEN);
        pf_machine_destroy(run.machine);
    }
}

static int within(int value, int most) {
    return value < 0 ? 0 : value > most ? most : value;
}

static void the_joystick_moves_the_players_sprite_within_the_screen(void **state) {
    (void)state;
    static const struct {
        pf_joystick stick;
        int frames;
    } moves[] = {{{.up = true}, 5},
                 {{.left = true}, 3},
                 {{.down = true, .right = true}, 20},
                 {{.right = true}, 60},
                 {{.up = true, .left = true}, 140}};
    for (int driver = 0; driver < DRIVERS; driver++) {
        bob_settings settings = model_defaults;
        settings.mode = MODE_MIXED;
        settings.driver = driver;
        settings.count = 6;
        demo_run run = run_start(settings, PF_CORE_FAST);
        for (size_t i = 0; i < sizeof(moves) / sizeof(moves[0]); i++) {
            pf_joystick stick = moves[i].stick;
            run_apply(&run, (pf_event){.kind = PF_EVENT_JOYSTICK, .joystick = stick});
            run_pictures(&run, moves[i].frames);
            run_apply(&run, (pf_event){.kind = PF_EVENT_JOYSTICK});
            run_pictures(&run, 1);
            int pixels = moves[i].frames * PLAYER_SPEED;
            run.player.x = within(run.player.x + pixels * (stick.right - stick.left), 288 - 16);
            run.player.y = within(run.player.y + pixels * (stick.down - stick.up), 224 - 16);
            assert_frames_match(&run, 1, PF_DRAW_SCREEN);
            assert_true(run_slots(&run, "sprite") >= 2 * PLAYER_SIZE);
        }
        pf_machine_destroy(run.machine);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_shows_the_model_through_the_whole_dance),
        cmocka_unit_test(every_mode_driver_and_buffering_matches_on_both_cores),
        cmocka_unit_test(a_single_buffer_that_flickers_still_ends_each_picture_whole),
        cmocka_unit_test(only_the_restore_mode_keeps_what_is_under_a_bob),
        cmocka_unit_test(mixed_bobs_are_cut_only_while_they_overlap),
        cmocka_unit_test(the_coppers_blits_are_whole_while_the_cpu_takes_slots),
        cmocka_unit_test(the_joystick_moves_the_players_sprite_within_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
