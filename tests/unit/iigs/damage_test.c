/* Files that are not what they seem: random, cut short or changed. */
#include "support/random.h"
#include "unit/iigs/files.h"

#include <stdlib.h>
#include <string.h>

enum { SCREEN_SIZE = 0x8000, BROOKS_SIZE = 38400 };

static void assert_unknown(const uint8_t *bytes, size_t size) {
    pf_file_type type;
    assert_true(pf_file_identify((pf_bytes){bytes, size}, &type, NULL));
    assert_int_equal(type.kind, PF_FILE_UNKNOWN);
}

static void noise_text_and_filler_are_no_picture(void **state) {
    (void)state;
    static uint8_t bytes[BROOKS_SIZE];
    uint64_t seed = 1;
    for (int round = 0; round < 256; round++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(round % 2 ? random_bits(&seed) : 'a' + random_below(&seed, 15));
        assert_unknown(bytes, SCREEN_SIZE);
        assert_unknown(bytes, BROOKS_SIZE);
        assert_unknown(bytes, 1 + random_below(&seed, SCREEN_SIZE));
        memset(bytes, round, sizeof bytes);
        assert_unknown(bytes, SCREEN_SIZE);
        assert_unknown(bytes, BROOKS_SIZE);
    }
}

static void assert_unknown_if_cut(pf_bytes picture) {
    for (size_t missing = 1; missing < picture.size; missing += 1 + missing / 4)
        assert_unknown(picture.data, picture.size - missing);
}

static void part_of_a_picture_is_no_picture(void **state) {
    (void)state;
    assert_unknown_if_cut(plain_picture());
    assert_unknown_if_cut(packed_picture());
    assert_unknown_if_cut(paintworks_picture(200));
}

/* Each copy is on the heap and no longer than its bytes, for a sanitizer to guard. */
static void mutate(pf_bytes original, int rounds) {
    static const uint8_t extremes[] = {0, 1, 0x7F, 0x80, 0xFF};
    uint64_t seed = original.size;
    int loaded = 0;
    for (int round = 0; round < rounds; round++) {
        uint32_t size = round % 8 ? original.size : 1 + random_below(&seed, original.size);
        uint8_t *copy = malloc(size);
        assert_non_null(copy);
        memcpy(copy, original.data, size);
        for (int change = 0; change <= round % 3; change++) {
            uint32_t reach = round % 2 || size < 64 ? size : 64;
            uint32_t choice = random_below(&seed, 2 * COUNT(extremes));
            copy[random_below(&seed, reach)] =
                choice < COUNT(extremes) ? extremes[choice] : (uint8_t)random_bits(&seed);
        }
        pf_error error = {""};
        pf_config config = file((pf_bytes){copy, size});
        machine = pf_machine_create(&config, &error);
        free(copy);
        assert_true(machine || error.message[0]);
        if (machine && loaded++ % 8 == 0)
            assert_int_equal(run(1)->number, 1);
        stop(NULL);
    }
    assert_in_range(loaded, rounds / 20, rounds - rounds / 20);
}

static void a_changed_file_loads_or_is_refused_with_a_message(void **state) {
    (void)state;
    mutate(relocating_program(), 1500);
    mutate(preferred_picture(40, 8, 1), 500);
    mutate(packed_picture(), 100);
    mutate(paintworks_picture(200), 100);
    mutate(plain_picture(), 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(noise_text_and_filler_are_no_picture),
        PROGRAM_TEST(part_of_a_picture_is_no_picture),
        PROGRAM_TEST(a_changed_file_loads_or_is_refused_with_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
