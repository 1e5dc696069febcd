#include "common/utf8.h"

#include <stdint.h>

/* The length of the character at `bytes`, or 0 for a NUL or an ill-formed sequence. */
static size_t character_length(const uint8_t *bytes) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (bytes[0] < 0x80)
        return bytes[0] != 0;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;

    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    if (code < smallest[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return 0;
    return length;
}

size_t utf8_valid_length(const char *text) {
    size_t valid = 0;
    for (;;) {
        size_t length = character_length((const uint8_t *)text + valid);
        if (length == 0)
            return valid;
        valid += length;
    }
}
