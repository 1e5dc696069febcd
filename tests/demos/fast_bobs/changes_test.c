#include "run.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { PARAMETERS_ADDRESS = 0x400, PARAMETERS = 9 };

/* Some counts last a single picture, which leaves the two buffers with different ones. */
static void removed_bobs_are_erased_once_from_each_buffer(void **state) {
    (void)state;
    static const int counts[] = {42, 42, 42, 41, 41, 41, 0,  0,  0,  1,  1,  42,
                                 7,  30, 30, 30, 58, 58, 58, 43, 42, 42, 42, 58,
                                 20, 57, 0,  50, 49, 48, 3,  42, 42, 42, 42};
    for (int driver = 0; driver < DRIVERS; driver++) {
        bob_settings settings = model_defaults;
        settings.driver = driver;
        demo_run run = run_start(settings, PF_CORE_FAST);
        run_pictures(&run, 2);
        /* The Copper draws a picture in the frame after the CPU has listed it. */
        for (size_t i = 2; i + driver < sizeof(counts) / sizeof(counts[0]); i++) {
            settings.count = counts[i + driver];
            run_set(&run, settings);
            assert_int_equal(run_frame(&run, PF_DRAW_SCREEN), 1);

            int drawn = counts[i], held = counts[i - 2];
            int erased = held > drawn ? held - drawn : 0;
            assert_int_equal(run_slots(&run, "blitter"), (2 * drawn + erased) * BOB_WORDS);
            run.settings.count = counts[i - 1];
            run_assert_shows_model(&run);
        }
        assert_int_equal(run.frame->overruns, 0);
        pf_machine_destroy(run.machine);
    }
}

static void bobs_that_jump_are_erased(void **state) {
    (void)state;
    for (int i = 0; i < MODES * DRIVERS; i++) {
        bob_settings settings = model_defaults;
        settings.count = 14;
        settings.jumps = true;
        settings.mode = i / DRIVERS;
        settings.driver = i % DRIVERS;
        point before = model_bob_position(&settings, 0, JUMP_PICTURES - 1);
        point after = model_bob_position(&settings, 0, JUMP_PICTURES);
        assert_true(abs(after.x - before.x) + abs(after.y - before.y) > 2 * settings.margin);

        demo_run run = run_start(settings, PF_CORE_FAST);
        run_pictures(&run, JUMP_PICTURES - 2);
        for (int frame = 0; frame < 6; frame++) {
            run_frame(&run, PF_DRAW_SCREEN);
            run_assert_shows_model(&run);
        }
        pf_machine_destroy(run.machine);
    }
}

static bob_settings change_at_random(bob_settings settings, uint64_t *seed) {
    for (int changes = 1 + (int)random_below(seed, 3); changes > 0; changes--) {
        switch (random_below(seed, 12)) {
        case 0: settings.driver ^= 1; break;
        case 1: settings.bltpri ^= 1; break;
        case 2: settings.jumps ^= 1; break;
        case 3: settings.speed = (int)random_below(seed, 3); break;
        case 4:
            settings.margin = random_below(seed, 2) ? 4 : (int)random_below(seed, MAX_MARGIN + 1);
            break;
        case 5: settings.spacing = ROW_PITCH - (int)random_below(seed, 2) * 9; break;
        case 6: settings.buffering = random_below(seed, 4) > 0; break;
        case 7:
        case 8: settings.mode = (int)random_below(seed, MODES); break;
        default:
            settings.count = (int)random_below(seed, random_below(seed, 5) ? 48 : MAX_BOBS + 1);
            break;
        }
    }
    return settings;
}

static bool can_be_modelled(const bob_settings *settings) {
    return settings->buffering == DOUBLE && settings->margin >= 2 * settings->speed;
}

/* On the way from one setting to the next, every frame is wholly the one's or the other's. */
static void any_change_leaves_nothing_behind(void **state) {
    (void)state;
    uint64_t seed = 3;
    demo_run run = run_start(model_defaults, PF_CORE_FAST);
    int compared = 0;
    for (int change = 0; change < 50; change++) {
        bob_settings old = run.settings;
        run_set(&run, change_at_random(old, &seed));
        bool has_changed = false;
        for (int pictures = 0, frames = 0; pictures < 6; frames++) {
            assert_in_range(frames, 0, 100);
            bool compare =
                can_be_modelled(&run.settings) && (can_be_modelled(&old) || pictures > 3);
            int finished = run_frame(&run, compare ? PF_DRAW_SCREEN : 0);
            pf_error difference;
            if (compare && run_shows(&run, &run.settings, &difference))
                has_changed = true;
            else if (compare && (pictures > 3 || !run_shows(&run, &old, &difference)))
                fail_msg("change %d: %s", change, difference.message);
            pictures += finished;
        }
        compared += has_changed;
    }
    assert_true(compared > 25);
    pf_machine_destroy(run.machine);
}

static void poked_parameters_are_held_to_their_limits(void **state) {
    (void)state;
    static const bob_settings least = {.spacing = MIN_SPACING};
    static const bob_settings most = {MAX_BOBS,  MODE_MIXED, DRIVER_COPPER, DOUBLE, true,
                                      MAX_SPEED, MAX_MARGIN, ROW_PITCH,     true,   16};
    demo_run run = run_start(model_defaults, PF_CORE_FAST);
    for (int byte = 0; byte <= 0xFF; byte += 0xFF) {
        uint8_t words[2 * PARAMETERS];
        memset(words, byte, sizeof(words));
        run_apply(&run, (pf_event){.kind = PF_EVENT_POKE,
                                   .poke = {PARAMETERS_ADDRESS, {words, sizeof(words)}}});
        run.settings = byte ? most : least;
        run_pictures(&run, 4);
        run_frame(&run, PF_DRAW_SCREEN);
        run_assert_shows_model(&run);
    }
    pf_machine_destroy(run.machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removed_bobs_are_erased_once_from_each_buffer),
        cmocka_unit_test(bobs_that_jump_are_erased),
        cmocka_unit_test(any_change_leaves_nothing_behind),
        cmocka_unit_test(poked_parameters_are_held_to_their_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
