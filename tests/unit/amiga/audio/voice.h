/* Sets up Paula's channels from a rig's program. */
#ifndef UNIT_AMIGA_AUDIO_VOICE_H
#define UNIT_AMIGA_AUDIO_VOICE_H

#include "unit/amiga/rig.h"

typedef struct {
    uint16_t length, period, volume;
} voice;

/* Another channel's twin of one of channel 0's registers. */
static inline unsigned voice_register(unsigned channel, unsigned reg) {
    return reg + channel * (AUD1LCH - AUD0LCH);
}

static inline uint32_t voice_sample(unsigned channel) {
    return RIG_DATA + 0x1000 * channel;
}

static inline void voice_set(rig *test, unsigned channel, voice settings) {
    rig_write_pointer(test, voice_register(channel, AUD0LCH), voice_sample(channel));
    rig_write(test, voice_register(channel, AUD0LEN), settings.length);
    rig_write(test, voice_register(channel, AUD0PER), settings.period);
    rig_write(test, voice_register(channel, AUD0VOL), settings.volume);
}

static inline void voice_start(rig *test, unsigned channel, voice settings) {
    voice_set(test, channel, settings);
    rig_write(test, DMACON, (uint16_t)(RIG_DMA_ON | DMACON_AUD0EN << channel));
}

#endif
