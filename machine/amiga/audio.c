#include "amiga/audio.h"

#include "amiga/amiga.h"

enum { REGISTER_BYTES = AUD1LCH - AUD0LCH, LONGEST_PERIOD = 0x10000 };

void audio_start_line(amiga *board) {
    uint32_t line = (uint32_t)board->state.agnus.line_slots;
    for (int i = 0; i < AUDIO_CHANNELS; i++) {
        audio_channel *channel = &board->state.audio[i];
        if (!channel->playing)
            continue;
        if (channel->word_slots_left < line) {
            channel->requested = true;
            channel->word_slots_left += 2U * (channel->period ? channel->period : LONGEST_PERIOD);
        }
        channel->word_slots_left -=
            channel->word_slots_left < line ? channel->word_slots_left : line;
    }
}

void audio_slot(amiga *board, int channel) {
    audio_channel *one = &board->state.audio[channel];
    if (!one->requested)
        return;
    if (one->words_left == 0) {
        one->pointer = one->location;
        one->words_left = one->length;
        delay_write(board, 1, INTREQ, (uint16_t)(SETCLR | INT_AUD0 << channel));
    }
    agnus_take_slot(&board->state.agnus, OWNER_AUDIO);
    one->data = amiga_dma_read(board, one->pointer);
    one->pointer += 2;
    one->words_left--;
    one->requested = false;
}

void audio_follow_dmacon(amiga *board) {
    for (unsigned i = 0; i < AUDIO_CHANNELS; i++) {
        audio_channel *channel = &board->state.audio[i];
        bool enabled = agnus_enables(&board->state.agnus, DMACON_AUD0EN << i);
        if (enabled && !channel->playing) {
            channel->words_left = 0;
            channel->word_slots_left = 0;
        }
        channel->playing = enabled;
    }
}

void audio_alarm(amiga *board, unsigned channel) {
    (void)board, (void)channel;
}

void audio_deliver(amiga *board, unsigned reg, uint16_t value) {
    (void)board, (void)reg, (void)value;
}

void audio_write(amiga *board, unsigned reg, uint16_t value) {
    unsigned index = (reg - AUD0LCH) / REGISTER_BYTES;
    audio_channel *channel = &board->state.audio[index];
    switch (reg - index * REGISTER_BYTES) {
    case AUD0LCH:
    case AUD0LCH + 2: chip_write_pointer(&channel->location, reg, value); break;
    case AUD0LEN: channel->length = value; break;
    case AUD0PER: channel->period = value; break;
    case AUD0VOL: channel->volume = value; break;
    default: break;
    }
}

void audio_visit(audio_channel *channels, state_io *io) {
    for (unsigned i = 0; i < AUDIO_CHANNELS; i++) {
        audio_channel *channel = &channels[i];
        state_enter_item(io, "audio", i);
        STATE_FIELD(io, "location", channel->location);
        STATE_FIELD(io, "pointer", channel->pointer);
        STATE_FIELD(io, "length", channel->length);
        STATE_FIELD(io, "words_left", channel->words_left);
        STATE_FIELD(io, "period", channel->period);
        STATE_FIELD(io, "volume", channel->volume);
        STATE_FIELD(io, "data", channel->data);
        STATE_FIELD(io, "word_slots_left", channel->word_slots_left);
        STATE_FIELD(io, "playing", channel->playing);
        STATE_FIELD(io, "requested", channel->requested);
        state_leave(io);
    }
}
