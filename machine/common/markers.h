/*
 * Counts what a guest says about its own work; machine/guest/README.md has the writes that say it.
 *
 * A picture is late when it ends more than its frames per picture after its MARKER_PICTURE_BEGIN.
 * Without a begin, it is late when it ends more than that many frame starts after the last one did.
 */
#ifndef COMMON_MARKERS_H
#define COMMON_MARKERS_H

#include "playfield.h"

typedef enum {
    MARKER_PICTURE_END = 1,
    MARKER_PICTURE_BEGIN = 2,
    MARKER_FRAMES_PER_PICTURE = 3, /* the argument, 1 to 255 */
    MARKER_ZONE = 4,               /* time from here on belongs to the argument, 0 to 15 */
} marker;

typedef struct markers markers;

/* Unknown commands and arguments are ignored. `frame_ticks` is the current frame's length. */
void markers_write(markers *marks, unsigned command, uint8_t argument, uint64_t time,
                   uint32_t frame_ticks);

#endif
