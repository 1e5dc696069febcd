/*
 * The DMA of Paula's four audio channels, which makes no sound.
 *
 * A channel plays a word in twice its period. Its request for the next passes to Agnus as the line
 * ends, and is served in the channel's slot of the next line whatever DMACON says by then. Fetching
 * a sample's first word raises the channel's interrupt, since its registers are free for the next.
 */
#ifndef AMIGA_AUDIO_H
#define AMIGA_AUDIO_H

#include "amiga/chip.h"

enum { AUDIO_CHANNELS = 4 };

typedef struct {
    uint32_t location, pointer;
    uint16_t length, words_left, period, volume;
    uint16_t data;
    uint32_t word_slots_left; /* from the start of this line until the next request */
    bool playing, requested;
} audio_channel;

/* Whether it will take its slot in this line. */
static inline bool audio_wants_slot(const audio_channel *channel) {
    return channel->requested;
}

void audio_start_line(amiga *board);
void audio_slot(amiga *board, int channel);
void audio_follow_dmacon(amiga *board);
void audio_alarm(amiga *board, unsigned channel);
/* A write to one of the channels' registers, in its slot. */
void audio_write(amiga *board, unsigned reg, uint16_t value);
/* What was passed to delay_write for one of them. */
void audio_deliver(amiga *board, unsigned reg, uint16_t value);
void audio_visit(audio_channel *channels, state_io *io);

#endif
