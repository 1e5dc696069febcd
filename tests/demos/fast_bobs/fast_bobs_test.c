#include "model.h"
#include "playfield.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum {
    DEFAULT_COUNT = 42,
    ARTICLE_COUNT = 58,
    MOST_THAT_FIT = 63, /* the figure in the demo's page */
    START_FRAMES = 10,
    COUNT_ADDRESS = 0x400,

    BOB_WORDS = 3 * 32 * 3, /* words across, lines, planes */
    COPY_SLOTS = 2 * BOB_WORDS,
    ERASE_SLOTS = BOB_WORDS,
    BITPLANE_SLOTS = 19 * 6 * 224,

    ZONE_SCROLL = 1,
    ZONE_ERASE = 2,
    ZONE_BOBS = 3,
};

static const char *const view_names[MODEL_VIEWS] = {"screen", "playfield1", "playfield2"};

static model_art art;

/* A machine, and which picture it must show: the last that was finished before the frame. */
typedef struct {
    pf_machine *machine;
    const pf_frame *frame;
    unsigned draw;
    int count;          /* the parameter */
    int drawing_count;  /* what it was when the unfinished picture was begun */
    int finished_count; /* and the last finished one */
    int finished;
} demo_run;

static size_t index_of(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    fail_msg("the model has no %s", name);
    return 0;
}

static uint32_t slots_of(const demo_run *run, const char *owner) {
    const pf_model *model = pf_machine_status(run->machine).model;
    return run->frame->used[index_of(model->owners, model->owner_count, owner)];
}

static void compare_view(const demo_run *run, model_view view, const model_picture *expected) {
    const pf_model *model = pf_machine_status(run->machine).model;
    const pf_frame *frame = run->frame;
    size_t index = index_of(model->views, model->view_count, view_names[view]);
    if (!(run->draw & PF_DRAW_VIEW(index)))
        return;

    const uint32_t *row = frame->pixels[index] + (frame->window.x - frame->full.x) +
                          (frame->window.y - frame->full.y) * frame->stride;
    for (int y = 0; y < SCREEN_HEIGHT; y++, row += frame->stride) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            unsigned colour = expected->colour[view][y][x];
            const uint8_t *rgb = (const uint8_t *)&row[x];
            if (rgb[0] != (colour >> 8) * 17 || rgb[1] != (colour >> 4 & 15) * 17 ||
                rgb[2] != (colour & 15) * 17)
                fail_msg("frame %d, %s at %d, %d: %02X%02X%02X, not %03X", (int)frame->number,
                         view_names[view], x, y, rgb[0], rgb[1], rgb[2], colour);
        }
    }
}

static void compare_with_model(const demo_run *run) {
    static model_picture expected;
    assert_int_equal(run->frame->window.width, 288);
    assert_int_equal(run->frame->window.height, 224);
    assert_int_equal(run->frame->scale, 1);
    model_compose(&art, run->finished - 1, run->finished_count, &expected);
    for (model_view view = 0; view < MODEL_VIEWS; view++)
        compare_view(run, view, &expected);
}

/* Runs a frame, checks the views in run->draw, and returns how many pictures it finished. */
static int step(demo_run *run) {
    if (run->drawing_count < 0)
        run->drawing_count = run->count;
    pf_machine_run_frame(run->machine, run->draw);
    run->frame = pf_machine_frame(run->machine);
    if (run->draw && run->finished)
        compare_with_model(run);

    int updates = (int)run->frame->updates - run->finished;
    if (updates) {
        run->finished += updates;
        run->finished_count = run->drawing_count;
        run->drawing_count = -1;
    }
    return updates;
}

/* Returns when the first picture is finished. */
static demo_run start(const pf_setting *count, pf_core core, unsigned draw) {
    pf_config config = {.demo = "fast-bobs",
                        .core = core,
                        .memory = {.chip_kb = 512},
                        .settings = count,
                        .setting_count = count != NULL};
    pf_error error;
    demo_run run = {.machine = pf_machine_create(&config, &error),
                    .draw = draw,
                    .count = count ? count->value : DEFAULT_COUNT,
                    .drawing_count = -1};
    if (!run.machine)
        fail_msg("%s", error.message);
    do {
        step(&run);
        assert_in_range(run.frame->number, 1, START_FRAMES + run.count / MOST_THAT_FIT);
    } while (!run.finished);
    return run;
}

static void apply(demo_run *run, pf_event event) {
    pf_error error;
    if (!pf_machine_apply(run->machine, &event, &error))
        fail_msg("%s", error.message);
}

static void set_count(demo_run *run, int count) {
    pf_setting setting = {"count", count};
    apply(run, (pf_event){.kind = PF_EVENT_SETTINGS, .settings = {&setting, 1}});
    run->count = count;
}

static void step_in_time(demo_run *run, int erased) {
    uint64_t overruns = run->frame->overruns;
    assert_int_equal(step(run), 1);
    assert_int_equal(run->frame->overruns, overruns);
    assert_int_equal(slots_of(run, "blitter"), run->count * COPY_SLOTS + erased * ERASE_SLOTS);
    assert_int_equal(slots_of(run, "bitplane"), BITPLANE_SLOTS);
}

static void shows_the_model_through_the_whole_dance(void **state) {
    (void)state;
    demo_run run = start(NULL, PF_CORE_FAST, PF_DRAW_SCREEN);
    for (int i = 0; i < FORMATION_PICTURES + 10; i++)
        step_in_time(&run, 0);
    assert_int_equal(run.frame->overruns, 0);
    pf_machine_destroy(run.machine);
}

static void each_playfield_matches_on_both_cores(void **state) {
    (void)state;
    for (pf_core core = PF_CORE_FAST; core <= PF_CORE_REFERENCE; core++) {
        demo_run run = start(NULL, core, PF_DRAW_EVERYTHING);
        for (int i = 0; i < 12; i++)
            step_in_time(&run, 0);
        pf_machine_destroy(run.machine);
    }
}

/* Some counts last a single picture, which leaves the two buffers with different ones. */
static void count_changes_live_and_removed_bobs_are_erased(void **state) {
    (void)state;
    static const int counts[] = {41, 41, 41, 0,  0,  0,  1,  1, 42, 7,  30, 30, 30, 58, 58, 58,
                                 43, 42, 42, 42, 58, 20, 57, 0, 50, 49, 48, 3,  42, 42, 42, 42};
    demo_run run = start(NULL, PF_CORE_FAST, PF_DRAW_SCREEN);
    int held[2] = {0, DEFAULT_COUNT};
    for (size_t i = 0; i < sizeof(counts) / sizeof(counts[0]); i++) {
        set_count(&run, counts[i]);
        step_in_time(&run, held[i % 2] > counts[i] ? held[i % 2] - counts[i] : 0);
        held[i % 2] = counts[i];
    }
    pf_machine_destroy(run.machine);
}

static void a_frame_holds_more_bobs_than_the_articles(void **state) {
    (void)state;
    assert_true(MOST_THAT_FIT >= ARTICLE_COUNT);
    demo_run run = start(&(pf_setting){"count", MOST_THAT_FIT}, PF_CORE_FAST, 0);
    for (int i = 0; i < 100; i++)
        step_in_time(&run, 0);
    assert_int_equal(run.frame->overruns, 0);

    set_count(&run, MOST_THAT_FIT + 1);
    for (int i = 0; i < 4; i++)
        step(&run);
    assert_true(run.frame->overruns > 0);
    pf_machine_destroy(run.machine);
}

static void too_many_bobs_are_late_but_whole(void **state) {
    (void)state;
    demo_run run = start(&(pf_setting){"count", MAX_BOBS}, PF_CORE_FAST, PF_DRAW_SCREEN);
    for (int late = 1; late <= 8; late++) {
        uint32_t slots = 0;
        for (int updates = 0, frames = 0; !updates; frames++) {
            assert_in_range(frames, 0, 2);
            updates = step(&run);
            slots += slots_of(&run, "blitter");
        }
        assert_int_equal(slots, MAX_BOBS * COPY_SLOTS);
        assert_int_equal(run.frame->overruns, late);
    }

    set_count(&run, DEFAULT_COUNT);
    for (int i = 0; i < 6; i++)
        step(&run);
    for (int i = 0; i < 4; i++)
        step_in_time(&run, 0);
    pf_machine_destroy(run.machine);
}

static void a_poked_count_is_held_to_the_maximum(void **state) {
    (void)state;
    demo_run run = start(NULL, PF_CORE_FAST, PF_DRAW_SCREEN);
    const uint8_t word[] = {0xFF, 0xFF};
    apply(&run, (pf_event){.kind = PF_EVENT_POKE, .poke = {COUNT_ADDRESS, {word, sizeof(word)}}});
    run.count = MAX_BOBS;
    for (int i = 0; i < 7; i++)
        step(&run);
    assert_int_equal(run.finished_count, MAX_BOBS);
    pf_machine_destroy(run.machine);
}

static void zones_show_where_the_time_went(void **state) {
    (void)state;
    demo_run run = start(NULL, PF_CORE_FAST, 0);
    step(&run);
    step(&run);
    assert_in_range(run.frame->zones[ZONE_SCROLL], 500, 3000);
    assert_in_range(run.frame->zones[ZONE_ERASE], 1, 200);
    assert_in_range(run.frame->zones[ZONE_BOBS], DEFAULT_COUNT * COPY_SLOTS, 60000);

    set_count(&run, 0);
    step(&run);
    assert_in_range(run.frame->zones[ZONE_ERASE], DEFAULT_COUNT * ERASE_SLOTS, 60000);
    assert_in_range(run.frame->zones[ZONE_BOBS], 1, 1000);
    pf_machine_destroy(run.machine);
}

/* The article's limits on speed and spacing, which hold whatever the art inside the margins. */
static void the_formation_keeps_the_techniques_rules(void **state) {
    (void)state;
    for (int picture = 0; picture < FORMATION_PICTURES; picture++) {
        point at[MAX_BOBS];
        for (int bob = 0; bob < MAX_BOBS; bob++) {
            at[bob] = model_bob_position(&art, bob, picture);
            assert_in_range(at[bob].x, 0, 288 - 32);
            assert_in_range(at[bob].y, 0, 224 - 32);

            point later = model_bob_position(&art, bob, picture + 2);
            assert_in_range(abs(later.x - at[bob].x), 0, 2);
            assert_in_range(abs(later.y - at[bob].y), 0, 2);
        }
        for (int a = 0; a < DEFAULT_COUNT; a++)
            for (int b = 0; b < a; b++)
                assert_true(abs(at[a].x - at[b].x) >= 46 || abs(at[a].y - at[b].y) >= 30);
    }
}

static void every_image_is_a_seven_colour_shape_within_its_margins(void **state) {
    (void)state;
    unsigned inks = 0;
    for (const bob_image *image = art.images; image < art.images + BOB_IMAGES; image++) {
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
    assert_int_equal(inks, 0xFF);
}

/* With more, the video stream would need four bytes a pixel. */
static void the_colours_fit_an_indexed_picture(void **state) {
    (void)state;
    bool seen[0x1000] = {false};
    int colours = INKS - 1; /* the bobs' */
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < LANDSCAPE_WIDTH; x++) {
            uint16_t colour = art.land.palette[y][art.land.ink[y][x]];
            colours += !seen[colour];
            seen[colour] = true;
        }
    }
    assert_in_range(colours, 2 * INKS, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_formation_keeps_the_techniques_rules),
        cmocka_unit_test(every_image_is_a_seven_colour_shape_within_its_margins),
        cmocka_unit_test(the_colours_fit_an_indexed_picture),
        cmocka_unit_test(shows_the_model_through_the_whole_dance),
        cmocka_unit_test(each_playfield_matches_on_both_cores),
        cmocka_unit_test(count_changes_live_and_removed_bobs_are_erased),
        cmocka_unit_test(a_frame_holds_more_bobs_than_the_articles),
        cmocka_unit_test(too_many_bobs_are_late_but_whole),
        cmocka_unit_test(a_poked_count_is_held_to_the_maximum),
        cmocka_unit_test(zones_show_where_the_time_went),
    };
    model_load(&art);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
