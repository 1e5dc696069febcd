#include "match.h"
#include "support/random.h"

static actor *const ship = &game.actors[SHIP];

/* Every verdict moves or kills something, so a wrong one shows in the state after its tick. */
static void the_blitters_verdicts_are_the_models(void **state) {
    (void)state;
    for (int variant = 0; variant < VARIANTS; variant++) {
        uint64_t seed = variant;
        match played = match_start(variant, PF_CORE_FAST);
        for (int scene = 0; scene < 60; scene++) {
            match_set(&played, "collision_channel", scene % 2 ? CHANNEL_B : CHANNEL_C);
            match_scatter(&played, 28, &seed);
            match_tick(&played);
        }
        assert_true(model_counts.wall_hits > 40 && model_counts.wall_misses > 400);
        assert_true(model_counts.bob_hits > 100 && model_counts.bob_near_misses > 100);
        match_end(&played);
    }
}

static void the_same_input_plays_the_same_game(void **state) {
    (void)state;
    static game_state first;
    for (int variant = 0; variant < VARIANTS; variant++) {
        uint64_t seed = 3;
        match played = match_start(variant, PF_CORE_FAST);
        match_play(&played, 60);
        for (int i = 0; i < 10; i++) {
            match_hold(&played, (stick){random_below(&seed, DIRECTIONS + 1), i % 4 != 0});
            match_play(&played, 9);
        }
        assert_true(game.score > 0);
        if (variant == 0)
            first = game;
        assert_memory_equal(&game, &first, sizeof game);
        match_end(&played);
    }
}

static void the_joystick_flies_eight_ways_and_fires(void **state) {
    (void)state;
    static const int ways[DIRECTIONS][2] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                            {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    match played = match_start(STRATEGY_EDGE, PF_CORE_FAST);
    match_set(&played, "autopilot", false);
    match_play(&played, 20);
    for (int way = 0; way < DIRECTIONS; way++) {
        game_state before = game;
        match_hold(&played, (stick){way, false});
        match_play(&played, 4);
        match_hold(&played, (stick){CENTRED, false});
        match_tick(&played);
        assert_int_equal(ship->bob.x, before.actors[SHIP].bob.x + 8 * ways[way][0]);
        assert_int_equal(ship->bob.y, before.actors[SHIP].bob.y + 8 * ways[way][1]);
        assert_int_equal(game.camera_x, before.camera_x + 8 * ways[way][0]);
        assert_int_equal(game.camera_y, before.camera_y + 8 * ways[way][1]);
    }
    assert_int_equal(game.actors[FIRST_BULLET].state, GONE);
    match_hold(&played, (stick){CENTRED, true});
    match_tick(&played);
    assert_int_equal(game.actors[FIRST_BULLET].state, ALIVE);
    match_end(&played);
}

static void the_autopilot_plays_until_input_arrives(void **state) {
    (void)state;
    match played = match_start(STRATEGY_EDGE, PF_CORE_FAST);
    match_play(&played, 30);
    assert_int_not_equal(game.stick.direction, CENTRED);

    match_hold(&played, (stick){CENTRED, true});
    match_tick(&played);
    match_hold(&played, (stick){CENTRED, false});
    bob left_at = ship->bob;
    match_play(&played, 10);
    assert_true(ship->bob.x == left_at.x && ship->bob.y == left_at.y);

    match_set(&played, "autopilot", false);
    match_tick(&played);
    match_set(&played, "autopilot", true);
    match_play(&played, 10);
    assert_true(ship->bob.x != left_at.x || ship->bob.y != left_at.y);
    match_end(&played);
}

/* On the model alone, which the other tests hold equal to the guest: five minutes of play. */
static void the_autopilot_roams_scores_and_is_never_stuck(void **state) {
    (void)state;
    int deaths = 0, longest_wait = 0, cells = 0;
    model_start();
    for (int tick = 0, wait = 0; tick < 5 * 60 * 50; tick++) {
        int score = game.score, lives = game.lives;
        model_tick((stick){CENTRED, false}, true);
        deaths += game.lives < lives;
        wait = game.score == score ? wait + 1 : 0;
        longest_wait = wait > longest_wait ? wait : longest_wait;
    }
    for (int i = 0; i < CELL_ROWS * CELL_COLUMNS; i++)
        cells += game.pilot.visited[i / CELL_COLUMNS][i % CELL_COLUMNS] != 0;
    assert_true(game.best * POINTS_UNIT >= 2000);
    assert_in_range(deaths, 1, 15);
    assert_true(longest_wait < 15 * 50);
    assert_true(cells >= 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_blitters_verdicts_are_the_models),
        cmocka_unit_test(the_same_input_plays_the_same_game),
        cmocka_unit_test(the_joystick_flies_eight_ways_and_fires),
        cmocka_unit_test(the_autopilot_plays_until_input_arrives),
        cmocka_unit_test(the_autopilot_roams_scores_and_is_never_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
