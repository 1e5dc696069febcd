#include "run.h"

#include <stdlib.h>

/* The article's limits on speed and spacing, which hold whatever the art inside the margins. */
static void the_formation_keeps_the_techniques_rules(void **state) {
    (void)state;
    for (int picture = 0; picture < FORMATION_STEPS; picture++) {
        point at[MAX_BOBS];
        for (int bob = 0; bob < MAX_BOBS; bob++) {
            at[bob] = model_bob_position(&model_defaults, bob, picture);
            assert_in_range(at[bob].x, 0, 288 - 32);
            assert_in_range(at[bob].y, 0, 224 - 32);

            point next = model_bob_position(&model_defaults, bob, picture + 1);
            assert_in_range(abs(next.x - at[bob].x), 0, 1);
            assert_in_range(abs(next.y - at[bob].y), 0, 1);
        }
        for (int a = 0; a < model_defaults.count; a++)
            for (int b = 0; b < a; b++)
                assert_true(abs(at[a].x - at[b].x) >= 46 || abs(at[a].y - at[b].y) >= 30);
    }
}

static void every_image_is_a_shape_in_every_ink_within_its_margins(void **state) {
    (void)state;
    const bob_image *images = model_get_art()->images;
    unsigned inks = 0;
    for (const bob_image *image = images; image < images + BOB_IMAGES; image++) {
        int pixels = 0;
        for (int y = 0; y < BOB_SIZE; y++) {
            for (int x = 0; x < BOB_SIZE; x++) {
                assert_true(!image->ink[y][x] || (x >= 2 && x < 30 && y >= 2 && y < 30));
                pixels += image->ink[y][x] != 0;
                inks |= 1U << image->ink[y][x];
            }
        }
        assert_in_range(pixels, 200, 28 * 28);
    }
    assert_int_equal(inks, (1 << INKS) - 1);
}

/* With more, the video stream would need four bytes a pixel. */
static void the_colours_fit_an_indexed_picture(void **state) {
    (void)state;
    const landscape *land = &model_get_art()->land;
    bool seen[0x1000] = {false};
    unsigned inks = 0;
    int colours = INKS - 1 + PLAYER_INKS - 1;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < LANDSCAPE_WIDTH; x++) {
            uint16_t colour = land->palette[y][land->ink[y][x]];
            colours += !seen[colour];
            seen[colour] = true;
            inks |= 1U << land->ink[y][x];
        }
    }
    assert_int_equal(inks, (1 << INKS) - 1);
    assert_in_range(colours, 2 * INKS, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_formation_keeps_the_techniques_rules),
        cmocka_unit_test(every_image_is_a_shape_in_every_ink_within_its_margins),
        cmocka_unit_test(the_colours_fit_an_indexed_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
