#include "support/test_file.h"

#include "support/random.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *grow(test_file *file, size_t size) {
    file->size += size;
    uint8_t *data = realloc(file->data, file->size ? file->size : 1);
    if (!data)
        abort();
    file->data = data;
    return data + file->size - size;
}

static void store(const test_file *file, uint8_t *bytes, uint32_t value, size_t width) {
    for (size_t i = 0; i < width; i++)
        bytes[file->little_endian ? i : width - 1 - i] = (uint8_t)(value >> 8 * i);
}

void test_file_add(test_file *file, pf_bytes bytes) {
    uint8_t *end = grow(file, bytes.size);
    if (bytes.size)
        memcpy(end, bytes.data, bytes.size);
}

void test_file_fill(test_file *file, uint8_t byte, size_t count) {
    memset(grow(file, count), byte, count);
}

void test_file_words(test_file *file, const uint16_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        store(file, grow(file, sizeof *words), words[i], sizeof *words);
}

void test_file_longs(test_file *file, const uint32_t *longs, size_t count) {
    for (size_t i = 0; i < count; i++)
        store(file, grow(file, sizeof *longs), longs[i], sizeof *longs);
}

test_file test_file_copy(pf_bytes bytes) {
    test_file copy = {0};
    test_file_add(&copy, bytes);
    return copy;
}

static void change(test_file *file, uint64_t *seed) {
    static const uint32_t edges[] = {0,          1,          2,          0xFFFF,    0x3FFFFFFF,
                                     0x7FFFFFFF, 0x80000000, 0xFFFFFFFC, 0xFFFFFFFF};
    uint32_t longs = (uint32_t)(file->size / sizeof(uint32_t));
    uint8_t *place = file->data + random_below(seed, longs) * sizeof(uint32_t);
    const uint8_t *other = file->data + random_below(seed, longs) * sizeof(uint32_t);
    uint32_t choice = random_bits(seed);
    switch (longs ? random_below(seed, 3) : 0) {
    case 0: file->data[random_below(seed, (uint32_t)file->size)] = (uint8_t)choice; break;
    case 1: memmove(place, other, sizeof(uint32_t)); break;
    default: store(file, place, edges[choice % (sizeof edges / sizeof *edges)], sizeof(uint32_t));
    }
}

test_file test_file_mutate(pf_bytes bytes, uint64_t *seed) {
    if (random_below(seed, 8) == 0)
        bytes.size = 1 + random_below(seed, (uint32_t)bytes.size);
    test_file copy = test_file_copy(bytes);
    for (uint32_t changes = 1 + random_below(seed, 3); changes; changes--)
        change(&copy, seed);
    return copy;
}

void test_file_free(test_file *file) {
    free(file->data);
    *file = (test_file){0};
}
