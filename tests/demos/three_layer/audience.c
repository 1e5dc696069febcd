#include "audience.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum {
    PATIENCE = 100, /* frames to wait for a picture */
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
    check_frame(watcher);
    if (last_frame(watcher)->updates == updates)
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

static void hold(controls *held, const char *name, int value) {
    static const char *const speeds[LAYERS] = {"bg0_speed", "bg1_speed", "bg2_speed"};
    for (int layer = 0; layer < LAYERS; layer++)
        if (strcmp(name, speeds[layer]) == 0)
            held->speeds[layer] = value;
    if (strcmp(name, "ripple") == 0)
        held->ripple = value;
}

audience *audience_start(pf_config config) {
    audience *watcher = calloc(1, sizeof(*watcher));
    assert_non_null(watcher);
    pf_error error;
    config.demo = "three-layer";
    watcher->machine = pf_machine_create(&config, &error);
    if (!watcher->machine)
        fail_msg("%s", error.message);

    pf_status status = pf_machine_status(watcher->machine);
    for (size_t i = 0; i < status.demo->param_count; i++)
        hold(&watcher->held, status.demo->params[i].name, status.settings[i]);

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
    pf_setting setting = {name, value};
    apply(watcher, (pf_event){.kind = PF_EVENT_SETTINGS, .settings = {&setting, 1}});
    hold(&watcher->held, name, value);
}

void audience_steer(audience *watcher, int direction, bool by_keyboard) {
    pf_joystick stick = {.left = !by_keyboard && direction < 0,
                         .right = !by_keyboard && direction > 0};
    apply(watcher, (pf_event){.kind = PF_EVENT_JOYSTICK, .joystick = stick});
    apply(watcher, (pf_event){.kind = PF_EVENT_KEY, .key = {"ArrowLeft", false}});
    apply(watcher, (pf_event){.kind = PF_EVENT_KEY, .key = {"ArrowRight", false}});
    if (by_keyboard && direction != 0)
        apply(watcher, (pf_event){.kind = PF_EVENT_KEY,
                                  .key = {direction < 0 ? "ArrowLeft" : "ArrowRight", true}});
    watcher->held.steering = direction;
}
