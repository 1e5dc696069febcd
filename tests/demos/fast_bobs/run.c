#include "run.h"

#include <stdio.h>
#include <string.h>

enum { SETTINGS = sizeof(bob_settings) / sizeof(int), MOST_FRAMES_FOR_A_PICTURE = 50 };

typedef enum { VIEW_SCREEN, VIEW_BOBS, VIEW_LANDSCAPE, VIEWS } view;

static const char *const view_names[VIEWS] = {"screen", "playfield1", "playfield2"};

static void list_settings(bob_settings from, pf_setting to[SETTINGS]) {
    const pf_setting list[SETTINGS] = {
        {"count", from.count},   {"mode", from.mode},
        {"driver", from.driver}, {"buffering", from.buffering},
        {"bltpri", from.bltpri}, {"speed", from.speed},
        {"margin", from.margin}, {"spacing", from.spacing},
        {"jumps", from.jumps},   {"fetch_width", from.fetch_width},
    };
    memcpy(to, list, sizeof(list));
}

demo_run run_start(bob_settings settings, pf_core core) {
    pf_setting list[SETTINGS];
    list_settings(settings, list);
    pf_config config = {.demo = "fast-bobs",
                        .core = core,
                        .model = AGA ? "a1200" : "a500",
                        .memory = {.chip_kb = AGA ? 2048 : 512},
                        .settings = list,
                        .setting_count = SETTINGS};
    pf_error error;
    demo_run run = {.machine = pf_machine_create(&config, &error),
                    .settings = settings,
                    .player = {PLAYER_START_X, PLAYER_START_Y}};
    if (!run.machine)
        fail_msg("%s", error.message);
    run_pictures(&run, 1);
    return run;
}

void run_apply(demo_run *run, pf_event event) {
    pf_error error;
    if (!pf_machine_apply(run->machine, &event, &error))
        fail_msg("%s", error.message);
}

void run_set(demo_run *run, bob_settings settings) {
    pf_setting list[SETTINGS];
    list_settings(settings, list);
    run_apply(run, (pf_event){.kind = PF_EVENT_SETTINGS, .settings = {list, SETTINGS}});
    run->settings = settings;
}

int run_frame(demo_run *run, unsigned draw) {
    int before = (int)pf_machine_frame(run->machine)->updates;
    run->shown = before - 1;
    pf_machine_run_frame(run->machine, draw);
    run->frame = pf_machine_frame(run->machine);
    return (int)run->frame->updates - before;
}

void run_pictures(demo_run *run, int pictures) {
    while (pictures-- > 0)
        for (int frames = 1; !run_frame(run, 0); frames++)
            assert_in_range(frames, 1, MOST_FRAMES_FOR_A_PICTURE);
}

static size_t index_of(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    fail_msg("the machine has no %s", name);
    return 0;
}

uint32_t run_slots(const demo_run *run, const char *owner) {
    const pf_model *model = pf_machine_status(run->machine).model;
    return run->frame->used[index_of(model->owners, model->owner_count, owner)];
}

int32_t run_reading(const demo_run *run, const char *name) {
    const pf_demo *demo = pf_machine_status(run->machine).demo;
    for (size_t i = 0; i < demo->reading_count; i++)
        if (strcmp(demo->readings[i].name, name) == 0)
            return run->frame->readings[i];
    fail_msg("the demo has no reading %s", name);
    return 0;
}

int run_bobs_shown(const demo_run *run) {
    return run->shown + (run->settings.buffering == SINGLE);
}

static size_t view_index(const demo_run *run, view which) {
    const pf_model *model = pf_machine_status(run->machine).model;
    return index_of(model->views, model->view_count, view_names[which]);
}

unsigned run_bobs_view(const demo_run *run) {
    return PF_DRAW_VIEW(view_index(run, VIEW_BOBS));
}

/* NULL if the view was not drawn. */
static const uint32_t *window_row(const demo_run *run, view which, int y) {
    const pf_frame *frame = run->frame;
    const uint32_t *pixels = frame->pixels[view_index(run, which)];
    if (!pixels)
        return NULL;
    assert_true(frame->window.width == 288 && frame->window.height == 224 && frame->scale == 1);
    return pixels + (frame->window.x - frame->full.x) +
           (frame->window.y - frame->full.y + y) * frame->stride;
}

static uint32_t pixel_of(unsigned colour) {
    static uint32_t pixels[0x1000];
    if (!pixels[colour]) {
        uint8_t bytes[] = {(colour >> 8) * 17, (colour >> 4 & 15) * 17, (colour & 15) * 17, 255};
        memcpy(&pixels[colour], bytes, sizeof(bytes));
    }
    return pixels[colour];
}

static void compose_row(const demo_run *run, const bob_settings *settings, const uint8_t *inks,
                        int y, uint16_t rows[VIEWS][SCREEN_WIDTH]) {
    model_draw_landscape(settings, run->shown, y, rows[VIEW_LANDSCAPE]);
    for (int x = 0; x < SCREEN_WIDTH; x++) {
        rows[VIEW_SCREEN][x] = inks[x] ? shapes_palette[inks[x]] : rows[VIEW_LANDSCAPE][x];
        rows[VIEW_BOBS][x] = inks[x] ? shapes_palette[inks[x]] : landscape_flat_palette[0];
    }
    int down = y - run->player.y;
    if (settings->mode != MODE_MIXED || down < 0 || down >= PLAYER_SIZE)
        return;
    for (int x = 0; x < PLAYER_SIZE; x++)
        if (player_ink(x, down))
            rows[VIEW_SCREEN][run->player.x + x] = player_palette[player_ink(x, down)];
}

bool run_shows(const demo_run *run, const bob_settings *settings, pf_error *difference) {
    static model_bobs bobs;
    model_draw_bobs(settings, run_bobs_shown(run), &bobs);
    assert_non_null(window_row(run, VIEW_SCREEN, 0));
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        uint16_t expected[VIEWS][SCREEN_WIDTH];
        compose_row(run, settings, bobs.copied.ink[y], y, expected);
        for (view which = 0; which < VIEWS; which++) {
            const uint32_t *row = window_row(run, which, y);
            for (int x = 0; row && x < SCREEN_WIDTH; x++) {
                if (row[x] == pixel_of(expected[which][x]))
                    continue;
                snprintf(difference->message, sizeof(difference->message),
                         "picture %d of %d bobs, mode %d, driver %d, buffering %d: %s at %d, %d is "
                         "%08X, not %03X",
                         run->shown, settings->count, settings->mode, settings->driver,
                         settings->buffering, view_names[which], x, y, row[x], expected[which][x]);
                return false;
            }
        }
    }
    return true;
}

void run_assert_shows_model(const demo_run *run) {
    pf_error difference;
    if (!run_shows(run, &run->settings, &difference))
        fail_msg("%s", difference.message);
}

void run_get_bobs(const demo_run *run, model_layer *out) {
    uint32_t pixels[INKS] = {pixel_of(landscape_flat_palette[0])};
    for (int ink = 1; ink < INKS; ink++)
        pixels[ink] = pixel_of(shapes_palette[ink]);
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        const uint32_t *row = window_row(run, VIEW_BOBS, y);
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            uint8_t ink = 0;
            while (ink < INKS && row[x] != pixels[ink])
                ink++;
            out->ink[y][x] = ink;
        }
    }
}
