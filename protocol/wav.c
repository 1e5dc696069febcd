#include "protocol/wav.h"

enum { HEADER_BYTES = 44, CHUNK_HEADER_BYTES = 8, FORMAT_BYTES = 16, FORMAT_PCM = 1 };
enum { SAMPLE_BITS = 16, PAIR_BYTES = WAV_CHANNELS * SAMPLE_BITS / 8 };

message *wav_new(void) {
    return message_append(NULL, (uint8_t[HEADER_BYTES]){0}, HEADER_BYTES);
}

message *wav_append(message *file, const int16_t *pairs, size_t count) {
    for (size_t i = 0; i < count * WAV_CHANNELS; i++) {
        uint16_t sample = (uint16_t)pairs[i];
        file = message_append(file, (uint8_t[]){(uint8_t)sample, sample >> 8}, sizeof(sample));
    }
    return file;
}

static void put_text(message *file, const char *text) {
    for (; *text; text++)
        message_put(file, (uint8_t)*text, 1);
}

size_t wav_finish(message *file, uint32_t rate) {
    size_t sound_bytes = file->size - HEADER_BYTES;
    file->size = 0;
    put_text(file, "RIFF");
    message_put(file, HEADER_BYTES - CHUNK_HEADER_BYTES + sound_bytes, 4);
    put_text(file, "WAVEfmt ");
    message_put(file, FORMAT_BYTES, 4);
    message_put(file, FORMAT_PCM, 2);
    message_put(file, WAV_CHANNELS, 2);
    message_put(file, rate, 4);
    message_put(file, (uint64_t)rate * PAIR_BYTES, 4);
    message_put(file, PAIR_BYTES, 2);
    message_put(file, SAMPLE_BITS, 2);
    put_text(file, "data");
    message_put(file, sound_bytes, 4);
    file->size += sound_bytes;
    return sound_bytes / PAIR_BYTES;
}
