/* Watches a machine that runs the demo, and fails the test at any frame that is not the model's. */
#ifndef THREE_LAYER_AUDIENCE_H
#define THREE_LAYER_AUDIENCE_H

#include "picture.h"
#include "playfield.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
/* The `settings` and `setting_count` of a pf_config. */
#define SETTINGS(...)                                                                              \
    .settings = (const pf_setting[]){__VA_ARGS__},                                                 \
    .setting_count = sizeof((const pf_setting[]){__VA_ARGS__}) / sizeof(pf_setting)

enum { WORST = 1, PEI = 1, SHOW_BG0 = 1, SHOW_BG1, SHOW_BG2 };

typedef struct {
    pf_machine *machine;
    controls held;
    picture finished, in_hand; /* the guest's last picture, and the one that it is drawing */
    uint64_t first_picture_frame;
} audience;

/* Runs up to the first finished picture. What `config` leaves out has its default. */
audience *audience_start(pf_config config);
void audience_leave(audience *watcher);

void audience_watch(audience *watcher, int pictures);
/* Carries on from a snapshot. */
void audience_change_core(audience *watcher, pf_core core);

/* The picture in hand has read its controls already, so these count from the one after. */
void audience_set(audience *watcher, const char *name, int value);
void audience_build(audience *watcher, structure built);
void audience_steer(audience *watcher, point direction, bool by_keyboard);

/* A line of the last frame, as 0xRRGGBB. */
void audience_read_line(const audience *watcher, int y, uint32_t line[WIDTH]);
int32_t audience_reading(const audience *watcher, const char *name);
/* The bytes last until the next call. */
const uint8_t *audience_read_memory(audience *watcher, uint32_t address, size_t size);
void audience_poke(audience *watcher, uint32_t address, const uint8_t *bytes, size_t size);

#endif
