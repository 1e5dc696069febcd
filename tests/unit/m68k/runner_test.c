/* cpu-vectors as its user sees it, on a one-case file that is made here and then spoiled. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#include "cpu/m68k_case.h"

enum { NOP = 0x4E71, FETCHED = 0x1234 };

/* A file, with the offsets of a few fields to spoil. */
typedef struct {
    uint8_t bytes[512];
    size_t size, final_d0, final_ram, cycle_address;
} vector_file;

static char folder[] = "/tmp/playfield-vectors-XXXXXX";
static char path[sizeof folder + 16];

static size_t put(vector_file *file, uint64_t value, unsigned bytes) {
    for (unsigned i = 0; i < bytes; i++)
        file->bytes[file->size++] = value >> 8 * i;
    return file->size - bytes;
}

static void put_block(vector_file *file, uint32_t magic) {
    put(file, 0, 4);
    put(file, magic, 4);
}

static void put_state(vector_file *file, uint32_t pc, uint16_t irc) {
    uint32_t registers[CASE_REGISTERS] = {[CASE_PC] = pc, [CASE_IR] = NOP, [CASE_IRC] = irc};
    put_block(file, 0x01234567);
    file->final_d0 = file->size;
    for (unsigned i = 0; i < CASE_REGISTERS; i++)
        put(file, registers[i], 4);
    put(file, 1, 4);
    put(file, 0x104, 4);
    file->final_ram = put(file, FETCHED, 2);
}

static vector_file one_nop(void) {
    vector_file file = {0};
    put(&file, 0x1A3F5D71, 4);
    put(&file, 1, 4);
    put_block(&file, 0xABC12367);
    put_block(&file, 0x89ABCDEF);
    put(&file, 1, 4);
    put(&file, 'n', 1);
    put_state(&file, 0x104, NOP);
    put_state(&file, 0x106, FETCHED);
    put_block(&file, 0x456789AB);
    put(&file, 4, 4); /* clocks */
    put(&file, 1, 4); /* cycles */
    put(&file, 2, 1); /* a read */
    put(&file, 4, 4);
    put(&file, M68K_USER_PROGRAM, 4);
    file.cycle_address = put(&file, 0x104, 4);
    put(&file, FETCHED, 4);
    put(&file, 1, 4); /* UDS */
    put(&file, 1, 4); /* LDS */
    return file;
}

static void assert_run(const char *where, int status, const char *message) {
    char text[1024];
    snprintf(text, sizeof text, "'%s' '%s' 2>&1", CPU_VECTORS, where);
    FILE *output = popen(text, "r");
    assert_non_null(output);
    text[fread(text, 1, sizeof text - 1, output)] = '\0';
    int result = pclose(output);
    if (!strstr(text, message))
        fail_msg("\"%s\" is not in: %s", message, text);
    assert_int_equal(WEXITSTATUS(result), status);
}

static void assert_file(const vector_file *file, int status, const char *message) {
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    assert_int_equal(fwrite(file->bytes, 1, file->size, out), file->size);
    fclose(out);
    assert_run(folder, status, message);
    remove(path);
}

static void assert_spoiled(size_t offset, const char *message) {
    vector_file file = one_nop();
    file.bytes[offset] ^= 2;
    assert_file(&file, 1, message);
}

static void a_true_case_passes(void **state) {
    (void)state;
    vector_file file = one_nop();
    assert_file(&file, 0, "1 passed, 0 failed\n");
}

static void a_mismatch_is_described(void **state) {
    (void)state;
    vector_file file = one_nop();
    assert_spoiled(file.final_d0, "D0 is $0, not $2");
    assert_spoiled(file.final_ram, "the word at $000104 is $1234, not $1236");
    assert_spoiled(file.cycle_address, "not a read of $1234 at $000106");
    assert_spoiled(file.cycle_address, "0 passed, 1 failed\n");
}

static void a_damaged_file_fails_with_the_cause(void **state) {
    (void)state;
    vector_file file = one_nop();
    assert_spoiled(0, "not a file of 68000 vectors");
    assert_spoiled(file.final_d0 - 1, "wrong magic number");
    assert_spoiled(file.final_ram - 5, "too much RAM");
    file.size++;
    assert_file(&file, 1, "more after the last case");
    file.size -= 2;
    assert_file(&file, 1, "ends too soon");
}

static void a_missing_or_empty_folder_is_an_error(void **state) {
    (void)state;
    assert_run(path, 2, "No such file or directory");
    assert_run(folder, 2, "holds no *.json.bin");
}

static int make_folder(void **state) {
    (void)state;
    bool made = mkdtemp(folder);
    snprintf(path, sizeof path, "%s/NOP.json.bin", folder);
    return made ? 0 : -1;
}

static int remove_folder(void **state) {
    (void)state;
    remove(path);
    return rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_true_case_passes),
        cmocka_unit_test(a_mismatch_is_described),
        cmocka_unit_test(a_damaged_file_fails_with_the_cause),
        cmocka_unit_test(a_missing_or_empty_folder_is_an_error),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
