/* Where a board puts the sound of the frame in progress. None of it is guest-visible state. */
#ifndef COMMON_SOUND_H
#define COMMON_SOUND_H

#include "common/arena.h"
#include "playfield.h"

typedef struct {
    bool on; /* fixed for the frame */
} sound;

/* ---- For the machine, not its board ---- */

bool sound_init(sound *out, uint32_t ticks_per_second, arena *pool);
/* Forgets all that was heard: the machine has been reset or restored. */
void sound_reset(sound *out);
void sound_start_frame(sound *out, bool on, uint64_t time);
/* Fills in the frame's sound, up to `time`. */
void sound_finish_frame(sound *out, uint64_t time, pf_frame *frame);

#endif
