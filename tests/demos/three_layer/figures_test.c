/* Prints the figures of the demo's page and pins them, and checks the guest's own readings. */
#include "audience.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* The near layer decides how long a picture takes, and these go once round it. */
enum { PICTURES = SCENE_NEAR_WIDTH / 4, ZONE_BLIT = 5, LINE_WORDS = WIDTH / 4 };

typedef struct {
    const char *title;
    pf_setting settings[2];
    int screen_ms, blit_ms, bank0_bytes;
} row;

static const row rows[] = {
    {"the defaults", {{"layers", 3}}, 191, 162, 43900},
    {"fragments worst", {{"fragments", WORST}}, 244, 207, 43900},
    {"show bg1", {{"show", SHOW_BG1}}, 214, 191, 43900},
    {"bg0_speed 2", {{"bg0_speed", 2}}, 201, 166, 43900},
    {"scene cave", {{"scene", SCENE_CAVE}}, 204, 177, 34352},
    {"bg2_width 21", {{"bg2_width", 21}}, 191, 162, 11644},
    {"layers 2", {{"layers", 2}}, 132, 106, 252},
    {"layers 2, worst", {{"layers", 2}, {"fragments", WORST}}, 167, 135, 252},
    {"layers 2, animated", {{"layers", 2}, {"animated_tiles", 1}}, 139, 110, 1276},
    {"layers 2, pei", {{"layers", 2}, {"method", PEI}}, 119, 93, 44544},
    {"layers 1", {{"layers", 1}}, 81, 65, 0},
};

static audience *start(const row *mode) {
    return audience_start(
        (pf_config){.settings = mode->settings, .setting_count = mode->settings[1].name ? 2 : 1});
}

static double milliseconds(const audience *watcher, double ticks) {
    return ticks * 1000 / pf_machine_status(watcher->machine).model->ticks_per_second;
}

static const pf_frame *run_frame(audience *watcher) {
    pf_machine_run_frame(watcher->machine, 0);
    const pf_frame *frame = pf_machine_frame(watcher->machine);
    assert_true(frame->number < 4000);
    return frame;
}

/* Averages the guest's times, and holds them to the emulator's, which are good to a frame. */
static void measure(audience *watcher, double *screen, double *blit) {
    const pf_frame *frame = pf_machine_frame(watcher->machine);
    uint64_t first = frame->updates;
    double ticks = frame->total;
    double blit_ticks = frame->zones[ZONE_BLIT];
    *screen = *blit = 0;
    while (frame->updates < first + PICTURES) {
        uint64_t updates = frame->updates;
        frame = run_frame(watcher);
        ticks += frame->total;
        blit_ticks += frame->zones[ZONE_BLIT];
        /* None is lost, but the frame's own may still be waiting for a row to end. */
        assert_in_range(audience_reading(watcher, "interrupts"), frame->number - 1, frame->number);
        if (frame->updates == updates)
            continue;
        int32_t blit_ms = audience_reading(watcher, "blit_ms");
        assert_float_equal(audience_reading(watcher, "blit_interrupts"),
                           blit_ms / milliseconds(watcher, frame->total), 1.1);
        *screen += audience_reading(watcher, "screen_ms") / (double)PICTURES;
        *blit += blit_ms / (double)PICTURES;
    }
    assert_float_equal(*screen, milliseconds(watcher, ticks) / PICTURES, 1.5);
    assert_float_equal(*blit, milliseconds(watcher, blit_ticks) / PICTURES, 1.5);
    assert_int_equal(frame->overruns, 0);
}

static int32_t layers_in_bank0(const audience *watcher) {
    return audience_reading(watcher, "bank0_pointers") + audience_reading(watcher, "bank0_bg1") +
           audience_reading(watcher, "bank0_bg2") + audience_reading(watcher, "bank0_animated");
}

static void the_pages_figures_hold(void **state) {
    (void)state;
    double screens[COUNT(rows)];
    int wrong = 0;
    print_message("%-20s %9s %9s %9s\n", "", "screen ms", "blit ms", "bank 0");
    for (size_t i = 0; i < COUNT(rows); i++) {
        audience *watcher = start(&rows[i]);
        double blit = 0;
        measure(watcher, &screens[i], &blit);
        int screen_ms = (int)(screens[i] + 0.5);
        int blit_ms = (int)(blit + 0.5);
        print_message("%-20s %9d %9d %9d\n", rows[i].title, screen_ms, blit_ms,
                      layers_in_bank0(watcher));
        wrong += screen_ms != rows[i].screen_ms || blit_ms != rows[i].blit_ms ||
                 layers_in_bank0(watcher) != rows[i].bank0_bytes;
        audience_leave(watcher);
    }
    print_message("specialised draws %.2f times as many screens\n", screens[1] / screens[0]);
    assert_true(screens[1] / screens[0] >= 1.2);
    assert_int_equal(wrong, 0);
}

/* With 16-bit registers; anything else in a listing is a fault. */
static size_t instruction_size(uint8_t opcode) {
    static const char *const by_size[] = {"\x1B\x48\x5B\x8A\x98\xEA\xEB",
                                          "\x11\x15\x35\x37\x80\xA5\xB1\xB5\xC2\xD4\xE2",
                                          "\x09\x29\x82\xA0\xA2\xA9\xF4"};
    for (size_t i = 0; i < COUNT(by_size); i++)
        if (opcode != 0 && strchr(by_size[i], opcode))
            return i + 1;
    fail_msg("the listing has the opcode $%02X", opcode);
    return 0;
}

static void check_listing(audience *watcher, int line) {
    enum { PHA = 0x48, PEI_OPCODE = 0xD4, PEA = 0xF4, SCREEN_OPERAND = 7, EDGES = 2 };
    uint32_t start = (uint32_t)audience_reading(watcher, "code_start");
    size_t size = (uint32_t)audience_reading(watcher, "code_end") - start;
    const uint8_t *code = audience_read_memory(watcher, start, size);
    assert_int_equal(code[SCREEN_OPERAND] | code[SCREEN_OPERAND + 1] << 8,
                     0x2000 + (line + 1) * WIDTH / 2 - 1);
    int pushes = 0;
    size_t at = 0;
    for (; at < size; at += instruction_size(code[at]))
        pushes += code[at] == PHA || code[at] == PEI_OPCODE || code[at] == PEA;
    assert_int_equal(at, size);
    assert_int_equal(pushes, EDGES + LINE_WORDS - (watcher->in_hand.positions[0] >> 1 & 1));
}

static void lists_the_chosen_line(void **state) {
    (void)state;
    static const structure fields[] = {{.layers = 3},
                                       {.layers = 2, .animated_tiles = 1},
                                       {.layers = 2, .method = PEI},
                                       {.layers = 1}};
    for (size_t i = 0; i < COUNT(fields); i++) {
        int line = (int)i * (HEIGHT - 1) / 3;
        audience *watcher = audience_start((pf_config){
            SETTINGS({"layers", fields[i].layers}, {"animated_tiles", fields[i].animated_tiles},
                     {"method", fields[i].method}, {"bg0_speed", 6}, {"vertical_speed", 3})});
        audience_set(watcher, "code_line", line);
        audience_watch(watcher, 2 + (int)i % 2);
        while (run_frame(watcher)->zones[ZONE_BLIT] == 0) /* when nothing is half compiled */
            continue;
        check_listing(watcher, line);
        audience_leave(watcher);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pages_figures_hold),
        cmocka_unit_test(lists_the_chosen_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
