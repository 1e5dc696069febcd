/* A WAV file of 16-bit stereo sound, which grows as frames run. */
#ifndef PROTOCOL_WAV_H
#define PROTOCOL_WAV_H

#include "protocol/message.h"

enum { WAV_CHANNELS = 2 };

message *wav_new(void);
/* Adds `count` pairs of left and right, as the audio stream has them too. See message_append. */
message *wav_append(message *file, const int16_t *pairs, size_t count);
/* Writes the header, and returns the number of pairs. */
size_t wav_finish(message *file, uint32_t rate);

#endif
