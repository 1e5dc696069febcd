#include "common/sound.h"

bool sound_init(sound *out, uint32_t ticks_per_second, arena *pool) {
    (void)out, (void)ticks_per_second, (void)pool;
    return true;
}

void sound_reset(sound *out) {
    out->on = false;
}

void sound_start_frame(sound *out, bool on, uint64_t time) {
    (void)time;
    out->on = on;
}

void sound_finish_frame(sound *out, uint64_t time, pf_frame *frame) {
    (void)out, (void)time, (void)frame;
}
