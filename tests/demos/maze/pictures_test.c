#include "match.h"

/* Bobs overlap, and cross the view's sides and the ring's wrap, at any scroll position. */
static void check_scenes(int variant, pf_core core, int scenes) {
    uint64_t seed = variant;
    match played = match_start(variant, core);
    played.checks_pictures = true;
    for (int i = 0; i < scenes; i++) {
        match_scatter(&played, i % 2 ? 60 : 160, &seed);
        match_play(&played, 3);
    }
    match_end(&played);
}

static void every_strategy_draws_the_model_on_the_fast_core(void **state) {
    (void)state;
    for (int variant = 0; variant < VARIANTS; variant++)
        check_scenes(variant, PF_CORE_FAST, 10);
}

static void every_strategy_draws_the_model_on_the_reference_core(void **state) {
    (void)state;
    for (int variant = 0; variant < VARIANTS; variant++)
        check_scenes(variant, PF_CORE_REFERENCE, 1);
}

/* The camera chases a ship that is put in each corner in turn, across both of the ring's wraps. */
static void edge_scrolls_to_every_corner(void **state) {
    (void)state;
    static const bool corners[][2] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    uint64_t seed = 1;
    match played = match_start(STRATEGY_EDGE, PF_CORE_FAST);
    played.checks_pictures = true;
    match_set(&played, "autopilot", false);
    for (int i = 0; i < 4; i++) {
        int x = corners[i][0] * (PLAYFIELD_WIDTH - VIEW_WIDTH);
        int y = corners[i][1] * (PLAYFIELD_HEIGHT - VIEW_HEIGHT);
        match_put_actor(SHIP, game_cell_position(x ? CELL_COLUMNS - 1 : 0),
                        game_cell_position(y ? CELL_ROWS - 1 : 0), 0, &seed);
        match_impose(&played);
        for (int ticks = 0; game.camera_x != x || game.camera_y != y; ticks++) {
            assert_true(ticks < 100);
            match_tick(&played);
        }
    }
    match_tick(&played);
    match_end(&played);
}

/* A row that waits for a column must still be there in time, however the camera turns. */
static void edge_follows_a_camera_that_zigzags(void **state) {
    (void)state;
    uint64_t seed = 2;
    match played = match_start(STRATEGY_EDGE, PF_CORE_FAST);
    played.checks_pictures = true;
    for (int i = 0; i < 60; i++) {
        match_put_actor(SHIP, PLAYFIELD_WIDTH / 2, PLAYFIELD_HEIGHT / 2, PLAYFIELD_WIDTH / 2,
                        &seed);
        match_impose(&played);
        match_play(&played, 1 + i % 9);
    }
    match_end(&played);
}

static void a_new_strategy_goes_on_with_the_same_game(void **state) {
    (void)state;
    static const int order[] = {STRATEGY_COMPROMISE, STRATEGY_REBUILD, STRATEGY_MATRIX,
                                STRATEGY_SPLIT,      STRATEGY_PLANES,  STRATEGY_EDGE};
    match played = match_start(STRATEGY_EDGE, PF_CORE_FAST);
    for (int i = 0; i < STRATEGIES; i++) {
        match_set(&played, "strategy", order[i]);
        played.checks_pictures = false; /* the screen is blank while it loads */
        match_play(&played, 2);
        played.checks_pictures = true;
        match_play(&played, 4);
        bool rebuilds = order[i] == STRATEGY_REBUILD || order[i] == STRATEGY_SPLIT;
        assert_int_equal(played.frame->frames_per_picture, rebuilds ? 2 : 1);
    }
    assert_int_equal(played.frame->overruns, 0);
    match_end(&played);
}

static void the_panel_shows_a_lost_game(void **state) {
    (void)state;
    uint64_t seed = 1;
    match played = match_start(STRATEGY_EDGE, PF_CORE_FAST);
    played.checks_pictures = true;
    match_set(&played, "autopilot", false);
    game.lives = 1;
    game.score = 12345;
    game.best = 56789;
    match_put_actor(SHIP, game.actors[SHIP].bob.x, game.actors[SHIP].bob.y, 0, &seed);
    match_put_actor(0, game.actors[SHIP].bob.x, game.actors[SHIP].bob.y, 0, &seed);
    match_impose(&played);
    match_play(&played, 30);
    assert_int_equal(game.lives, 0);
    match_end(&played);
}

/* The black lines at the left of the border are the spare ones, less those above the picture. */
static void raster_bars_show_the_time_that_is_used(void **state) {
    (void)state;
    match played = match_start(STRATEGY_EDGE, PF_CORE_FAST);
    match_play(&played, 30);
    for (int bars = 1; bars >= 0; bars--) {
        match_set(&played, "raster_bars", bars);
        pf_machine_run_frame(played.machine, PF_DRAW_SCREEN);
        const pf_frame *frame = played.frame = pf_machine_frame(played.machine);
        int last_coloured = 0, changes = 0;
        for (int y = 1; y < frame->full.height; y++) {
            const uint32_t *pixel = &frame->pixels[0][y * frame->stride];
            const uint8_t *rgb = (const uint8_t *)pixel;
            changes += *pixel != *(pixel - frame->stride);
            if (rgb[0] || rgb[1] || rgb[2])
                last_coloured = frame->full.y + y;
        }
        int used = 313 - match_reading(&played, "spare_lines");
        assert_in_range(last_coloured, bars ? used : 0, bars ? used + 3 : 0);
        assert_in_range(changes, bars ? 4 : 0, bars ? 6 : 0);
    }
    match_end(&played);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strategy_draws_the_model_on_the_fast_core),
        cmocka_unit_test(every_strategy_draws_the_model_on_the_reference_core),
        cmocka_unit_test(edge_scrolls_to_every_corner),
        cmocka_unit_test(edge_follows_a_camera_that_zigzags),
        cmocka_unit_test(a_new_strategy_goes_on_with_the_same_game),
        cmocka_unit_test(the_panel_shows_a_lost_game),
        cmocka_unit_test(raster_bars_show_the_time_that_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
