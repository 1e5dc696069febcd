/* Watches a machine that runs the demo, and fails the test at any frame that is not the model's. */
#ifndef THREE_LAYER_AUDIENCE_H
#define THREE_LAYER_AUDIENCE_H

#include "picture.h"
#include "playfield.h"

typedef struct {
    pf_machine *machine;
    controls held;
    picture finished, in_hand; /* the guest's last picture, and the one that it is drawing */
    uint64_t first_picture_frame;
} audience;

/* Runs up to the first finished picture. Parameters that `config` leaves out have their defaults.
 */
audience *audience_start(pf_config config);
void audience_leave(audience *watcher);

void audience_watch(audience *watcher, int pictures);

/* The picture in hand has read its controls already, so these count from the one after. */
void audience_set(audience *watcher, const char *name, int value);
void audience_steer(audience *watcher, int direction, bool by_keyboard);

/* A line of the last frame, as 0xRRGGBB. */
void audience_read_line(const audience *watcher, int y, uint32_t line[WIDTH]);

#endif
