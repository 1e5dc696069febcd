#include "audience.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum {
    BANK = 0x10000,
    MEBIBYTE = 0x100000,
    SCREEN = 0x2000,
    SCREEN_SIZE = WIDTH / 2 * HEIGHT,
    POINTER_PAGE = 0x800,
    FIELD_WORDS = 84,
    FRAGMENT_SIZE = 13,
};

static const char *const speed_names[LAYERS] = {"bg0_speed", "bg1_speed", "bg2_speed"};

static audience *start_still(void) {
    return audience_start((pf_config){SETTINGS({"bg0_speed", 0}, {"bg1_speed", 0}, {"bg2_speed", 0},
                                               {"ripple", 0}, {"changing_tiles", 0})});
}

/* For when the model does not apply, or need not be asked. */
static const pf_frame *run_unwatched(audience *watcher, int pictures) {
    const pf_frame *frame = pf_machine_frame(watcher->machine);
    uint64_t updates = frame->updates + pictures;
    for (int frames = 0; frame->updates < updates; frames++) {
        assert_true(frames < 20 * pictures);
        pf_machine_run_frame(watcher->machine, 0);
        frame = pf_machine_frame(watcher->machine);
    }
    pf_machine_run_frame(watcher->machine, PF_DRAW_SCREEN);
    return pf_machine_frame(watcher->machine);
}

static void shows_the_model_at_the_defaults(void **state) {
    (void)state;
    audience *watcher = audience_start((pf_config){0});
    assert_int_equal(watcher->first_picture_frame, 69);
    audience_watch(watcher, 30);
    audience_leave(watcher);
}

static void shows_the_model_on_the_reference_core(void **state) {
    (void)state;
    audience *watcher = audience_start((pf_config){.core = PF_CORE_REFERENCE});
    audience_watch(watcher, 2);
    audience_leave(watcher);
}

static void follows_live_changes(void **state) {
    (void)state;
    audience *watcher = audience_start((pf_config){0});
    for (int round = 0; round < 24; round++) {
        for (int layer = 0; layer < LAYERS; layer++)
            audience_set(watcher, speed_names[layer], canvas_random(round, layer, 33) - 16);
        audience_set(watcher, "ripple", round % 5 != 0);
        audience_set(watcher, "changing_tiles", round % 7 != 0);
        audience_set(watcher, "vertical_speed", canvas_random(round, LAYERS, 9));
        /* The keyboard tells only of the last key. */
        point direction = {round % 3 - 1, round / 3 % 3 - 1};
        audience_steer(watcher, direction, !(direction.x && direction.y) && round % 2);
        audience_watch(watcher, 1);
    }
    audience_leave(watcher);
}

static void wraps_each_layer_both_ways(void **state) {
    (void)state;
    static const pf_setting fast[] = {{"bg0_speed", 15}, {"bg1_speed", -15}, {"bg2_speed", 13}};
    audience *watcher = audience_start((pf_config){.settings = fast, .setting_count = 3});
    audience_steer(watcher, (point){-1, 0}, false);
    audience_watch(watcher, 2);
    audience_steer(watcher, (point){1, 0}, false);
    audience_watch(watcher, 26);
    assert_true(watcher->finished.positions[0] > SCENE_NEAR_WIDTH);
    assert_true(watcher->finished.positions[1] < -SCENE_MIDDLE_WIDTH);
    assert_true(watcher->finished.positions[2] > SCENE_FAR_WIDTH);
    audience_leave(watcher);
}

static void moves_each_layer_alone(void **state) {
    (void)state;
    static picture before;
    audience *watcher = start_still();
    for (int layer = 0; layer < LAYERS; layer++) {
        before = watcher->finished;
        audience_set(watcher, speed_names[layer], 8);
        audience_watch(watcher, 1);
        audience_set(watcher, speed_names[layer], 0);
        audience_watch(watcher, 1);

        /* The model has moved this layer and no other; the screen must have changed with it. */
        int changed = 0;
        for (int y = 0; y < HEIGHT; y++) {
            uint32_t line[WIDTH];
            audience_read_line(watcher, y, line);
            for (int x = 0; x < WIDTH; x++)
                changed += line[x] != before.pixels[y][x];
        }
        assert_true(changed > 2000);
    }
    audience_leave(watcher);
}

/* lda dp,x; and [dp],y; ora (dp),y; and #mask; ora #data; pha, with one pointer for both. */
static bool is_fragment(const uint8_t *code) {
    return code[0] == 0xB5 && code[2] == 0x37 && code[4] == 0x11 && code[6] == 0x29 &&
           code[9] == 0x09 && code[12] == 0x48 && code[3] == code[5] && code[3] % 3 == 0;
}

static bool word_is_mixed(const picture *shown, int x, int y) {
    int clear = 0;
    for (int i = 0; i < 4; i++)
        clear += picture_near_ink(shown, x / 4 * 4 + i, y) == INK_CLEAR;
    return clear > 0 && clear < 4;
}

/* Every fragment in RAM is changed to push red, which must show in just the mixed words. */
static void draws_mixed_words_with_the_13_byte_fragment(void **state) {
    (void)state;
    static const uint8_t red[] = {0x29, 0, 0, 0x09, INK_RED * 0x11, INK_RED * 0x11};
    audience *watcher = start_still();
    const uint8_t *ram = audience_read_memory(watcher, 0, MEBIBYTE);
    int fragments = 0;
    for (uint32_t address = 0; address <= MEBIBYTE - FRAGMENT_SIZE; address++)
        if (is_fragment(ram + address)) {
            audience_poke(watcher, address + 6, red, sizeof(red));
            fragments++;
        }

    run_unwatched(watcher, 2);
    int mixed_words = 0;
    for (int y = 0; y < HEIGHT; y++) {
        uint32_t line[WIDTH];
        audience_read_line(watcher, y, line);
        for (int x = 0; x < WIDTH; x++) {
            bool mixed = word_is_mixed(&watcher->finished, x, y);
            mixed_words += mixed && x % 4 == 0;
            assert_int_equal(line[x], mixed ? picture_colour(&watcher->finished, y, INK_RED)
                                            : watcher->finished.pixels[y][x]);
        }
    }
    assert_int_equal(fragments, audience_reading(watcher, "mixed_words"));
    assert_in_range(mixed_words, fragments * 9 / 10, fragments);
    assert_true(fragments > 500);
    audience_leave(watcher);
}

static void packs_long_pointers_in_the_direct_page(void **state) {
    (void)state;
    audience *watcher = start_still();
    const uint8_t *page = audience_read_memory(watcher, POINTER_PAGE, 3 * FIELD_WORDS);
    int width = SCENE_MIDDLE_WIDTH / 2;
    assert_in_range(page[2], 2, 15);
    for (int word = 1; word < WIDTH / 4; word++) {
        const uint8_t *pointer = page + 3 * word;
        assert_int_equal(pointer[0] | pointer[1] << 8, (page[0] + 2 * word) % width);
        assert_int_equal(pointer[2], page[2]);
    }
    audience_leave(watcher);
}

static uint32_t ticks_of(const audience *watcher, const char *owner) {
    const pf_model *model = pf_machine_status(watcher->machine).model;
    size_t index = 0;
    while (index < model->owner_count && strcmp(model->owners[index], owner) != 0)
        index++;
    assert_true(index < model->owner_count);
    return pf_machine_frame(watcher->machine)->used[index];
}

/* Each of the screen's bytes is written once a picture, in a slow cycle of 14 ticks or 16. */
static void reaches_the_screen_by_shadowing(void **state) {
    (void)state;
    static uint8_t pushed[SCREEN_SIZE];
    audience *watcher = start_still();
    uint32_t ticks = 0;
    while (pf_machine_frame(watcher->machine)->updates < 3) {
        pf_machine_run_frame(watcher->machine, 0);
        ticks += ticks_of(watcher, "shadow");
    }
    /* Two pictures, less what the frames at each end cut off or add. */
    assert_in_range(ticks, 14 * SCREEN_SIZE * 18 / 10, 14 * SCREEN_SIZE * 22 / 10);

    memcpy(pushed, audience_read_memory(watcher, BANK + SCREEN, SCREEN_SIZE), SCREEN_SIZE);
    assert_memory_equal(pushed, audience_read_memory(watcher, 0xE1 * BANK + SCREEN, SCREEN_SIZE),
                        SCREEN_SIZE);
    audience_leave(watcher);
}

static void fits_in_a_mebibyte(void **state) {
    (void)state;
    audience *watcher = audience_start((pf_config){.memory.fast_kb = 1024});
    assert_int_equal(pf_machine_status(watcher->machine).memory.fast_kb, 1024);
    audience_watch(watcher, 2);
    audience_leave(watcher);

    static const uint8_t untouched[MEBIBYTE];
    watcher = audience_start((pf_config){.memory.fast_kb = 4096});
    audience_watch(watcher, 2);
    for (uint32_t address = MEBIBYTE; address < 4 * MEBIBYTE; address += MEBIBYTE)
        assert_memory_equal(audience_read_memory(watcher, address, MEBIBYTE), untouched, MEBIBYTE);
    audience_leave(watcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shows_the_model_at_the_defaults),
        cmocka_unit_test(shows_the_model_on_the_reference_core),
        cmocka_unit_test(follows_live_changes),
        cmocka_unit_test(wraps_each_layer_both_ways),
        cmocka_unit_test(moves_each_layer_alone),
        cmocka_unit_test(draws_mixed_words_with_the_13_byte_fragment),
        cmocka_unit_test(packs_long_pointers_in_the_direct_page),
        cmocka_unit_test(reaches_the_screen_by_shadowing),
        cmocka_unit_test(fits_in_a_mebibyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
