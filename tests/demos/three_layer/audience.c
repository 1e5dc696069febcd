#include "audience.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum {
    PATIENCE = 120, /* frames to wait for a picture */
    TORN_LINES = 2, /* the beam can meet the end of one line's drawing and the start of the next */
};

static const pf_frame *last_frame(const audience *watcher) {
    return pf_machine_frame(watcher->machine);
}

void audience_read_line(const audience *watcher, int y, uint32_t line[WIDTH]) {
    const pf_frame *frame = last_frame(watcher);
    const uint8_t *bytes =
        (const uint8_t *)(frame->pixels[0] + (size_t)(y - frame->full.y) * frame->stride -
                          frame->full.x);
    for (int x = 0; x < WIDTH; x++, bytes += 4)
        line[x] = (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

/* The screen is drawn from the top, so a frame has the new picture above a tear, and the old. */
static void check_frame(const audience *watcher) {
    const pf_frame *frame = last_frame(watcher);
    assert_int_equal(frame->scale, 1);
    assert_int_equal(frame->window.width, WIDTH);
    assert_int_equal(frame->window.height, HEIGHT);

    int tear = HEIGHT;
    for (int y = 0; y < HEIGHT; y++) {
        const uint32_t *old = watcher->finished.pixels[y];
        const uint32_t *new = watcher->in_hand.pixels[y];
        uint32_t line[WIDTH];
        audience_read_line(watcher, y, line);
        if (memcmp(line, y < tear ? new : old, sizeof(line)) == 0)
            continue;
        tear = y < tear ? y : tear;
        for (int x = 0; x < WIDTH; x++)
            if (line[x] != old[x] && (line[x] != new[x] || y >= tear + TORN_LINES))
                fail_msg("frame %d, torn at line %d: pixel (%d, %d) is %06X; it was %06X and is "
                         "to be %06X",
                         (int)frame->number, tear, x, y, line[x], old[x], new[x]);
    }
}

static void start_next_picture(audience *watcher) {
    watcher->finished = watcher->in_hand;
    picture_next(&watcher->in_hand, &watcher->held);
}

/* Returns whether a picture was finished in it. */
static bool watch_frame(audience *watcher) {
    uint64_t updates = last_frame(watcher)->updates;
    pf_machine_run_frame(watcher->machine, PF_DRAW_SCREEN);
    /* A new scene is drawn unseen, behind palettes of plain sky. */
    bool finished = last_frame(watcher)->updates != updates;
    int drawn = watcher->in_hand.built.scene;
    if (drawn == watcher->finished.built.scene && !(finished && drawn != watcher->held.built.scene))
        check_frame(watcher);
    if (!finished)
        return false;
    assert_int_equal(last_frame(watcher)->updates, updates + 1);
    start_next_picture(watcher);
    return true;
}

/* Stops a frame into the picture after the last, when the guest has read its controls. */
void audience_watch(audience *watcher, int pictures) {
    for (int i = 0; i < pictures; i++)
        for (int frames = 0; !watch_frame(watcher); frames++)
            assert_true(frames < PATIENCE);
    assert_false(watch_frame(watcher));
}

static int setting(const audience *watcher, const char *name) {
    pf_status status = pf_machine_status(watcher->machine);
    size_t index = 0;
    while (strcmp(status.demo->params[index].name, name) != 0)
        assert_true(++index < status.demo->param_count);
    return status.settings[index];
}

static void hold_settings(audience *watcher) {
    watcher->held = (controls){
        .built = {setting(watcher, "layers"), setting(watcher, "bg2_width"),
                  setting(watcher, "animated_tiles"), setting(watcher, "fragments"),
                  setting(watcher, "method"), setting(watcher, "scene"), setting(watcher, "show")},
        .speeds = {setting(watcher, "bg0_speed"), setting(watcher, "bg1_speed"),
                   setting(watcher, "bg2_speed")},
        .vertical_speed = setting(watcher, "vertical_speed"),
        .ripple = setting(watcher, "ripple"),
        .changing_tiles = setting(watcher, "changing_tiles"),
        .steering = watcher->held.steering};
}

audience *audience_start(pf_config config) {
    audience *watcher = calloc(1, sizeof(*watcher));
    assert_non_null(watcher);
    pf_error error;
    config.demo = "three-layer";
    watcher->machine = pf_machine_create(&config, &error);
    if (!watcher->machine)
        fail_msg("%s", error.message);

    hold_settings(watcher);
    while (last_frame(watcher)->updates == 0) {
        assert_true(last_frame(watcher)->number < PATIENCE);
        pf_machine_run_frame(watcher->machine, 0);
    }
    watcher->first_picture_frame = last_frame(watcher)->number;
    picture_first(&watcher->in_hand, &watcher->held);
    start_next_picture(watcher);
    audience_watch(watcher, 0);
    return watcher;
}

void audience_leave(audience *watcher) {
    pf_machine_destroy(watcher->machine);
    free(watcher);
}

static void apply(audience *watcher, pf_event event) {
    pf_error error;
    if (!pf_machine_apply(watcher->machine, &event, &error))
        fail_msg("%s", error.message);
}

void audience_set(audience *watcher, const char *name, int value) {
    pf_setting change = {name, value};
    apply(watcher, (pf_event){.kind = PF_EVENT_SETTINGS, .settings = {&change, 1}});
    hold_settings(watcher);
}

void audience_build(audience *watcher, structure built) {
    pf_setting settings[] = {{"layers", built.layers},
                             {"bg2_width", built.bg2_width},
                             {"animated_tiles", built.animated_tiles},
                             {"fragments", built.fragments},
                             {"method", built.method},
                             {"scene", built.scene},
                             {"show", built.show}};
    apply(watcher, (pf_event){.kind = PF_EVENT_SETTINGS, .settings = {settings, COUNT(settings)}});
    hold_settings(watcher);
}

void audience_steer(audience *watcher, point direction, bool by_keyboard) {
    static const char *const keys[] = {"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"};
    bool held[] = {direction.x == -1, direction.x == 1, direction.y == -1, direction.y == 1};
    pf_joystick stick = {.left = held[0], .right = held[1], .up = held[2], .down = held[3]};
    apply(watcher, (pf_event){.kind = PF_EVENT_JOYSTICK,
                              .joystick = by_keyboard ? (pf_joystick){0} : stick});
    for (size_t i = 0; i < COUNT(keys); i++)
        apply(watcher, (pf_event){.kind = PF_EVENT_KEY, .key = {keys[i], by_keyboard && held[i]}});
    watcher->held.steering = direction;
}

void audience_change_core(audience *watcher, pf_core core) {
    pf_error error;
    size_t size = 0;
    uint8_t *snapshot = pf_machine_save(watcher->machine, &size, &error);
    assert_non_null(snapshot);
    pf_machine_destroy(watcher->machine);
    watcher->machine =
        pf_machine_create(&(pf_config){.core = core, .snapshot = {snapshot, size}}, &error);
    free(snapshot);
    assert_non_null(watcher->machine);
    assert_int_equal(pf_machine_status(watcher->machine).core, core);
}

int32_t audience_reading(const audience *watcher, const char *name) {
    const pf_demo *demo = pf_machine_status(watcher->machine).demo;
    size_t index = 0;
    while (strcmp(demo->readings[index].name, name) != 0)
        assert_true(++index < demo->reading_count);
    return last_frame(watcher)->readings[index];
}

const uint8_t *audience_read_memory(audience *watcher, uint32_t address, size_t size) {
    static uint8_t bytes[1 << 20];
    pf_error error;
    assert_true(size <= sizeof(bytes));
    assert_true(pf_machine_read(watcher->machine, address, bytes, size, &error));
    return bytes;
}

void audience_poke(audience *watcher, uint32_t address, const uint8_t *bytes, size_t size) {
    apply(watcher, (pf_event){.kind = PF_EVENT_POKE, .poke = {address, {bytes, size}}});
}
