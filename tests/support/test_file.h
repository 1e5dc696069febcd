/* A file that a test builds in memory. A zeroed one is empty, and big-endian. */
#ifndef SUPPORT_TEST_FILE_H
#define SUPPORT_TEST_FILE_H

#include "playfield.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    uint8_t *data; /* of just `size` bytes, so that a sanitizer sees any read past them */
    size_t size;
    bool little_endian;
} test_file;

/* An array and its length, as two arguments. */
#define TEST_LIST(type, ...)                                                                       \
    (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type)

#define TEST_FILE_WORDS(file, ...) test_file_words(file, TEST_LIST(uint16_t, __VA_ARGS__))
#define TEST_FILE_LONGS(file, ...) test_file_longs(file, TEST_LIST(uint32_t, __VA_ARGS__))

/* Each of these adds to its end. */
void test_file_add(test_file *file, pf_bytes bytes);
void test_file_fill(test_file *file, uint8_t byte, size_t count);
void test_file_words(test_file *file, const uint16_t *words, size_t count);
void test_file_longs(test_file *file, const uint32_t *longs, size_t count);

static inline pf_bytes test_file_bytes(test_file file) {
    return (pf_bytes){file.data, file.size};
}

test_file test_file_copy(pf_bytes bytes);
/* A copy with a few bytes or long words changed, and now and then cut short. */
test_file test_file_mutate(pf_bytes bytes, uint64_t *seed);
/* Leaves it empty. */
void test_file_free(test_file *file);

#endif
