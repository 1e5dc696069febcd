/*
 * Runs a target without libFuzzer, on its seeds and the files named, and on a few seeded changes to
 * each. With SEEDS_TO in the environment, it writes the seeds to that folder instead.
 */
#include "fuzz/target.h"

#include <limits.h>

enum { MUTANTS = 8 };

static unsigned inputs;

static void try_input(pf_bytes bytes) {
    uint64_t seed = ++inputs;
    for (int i = 0; i <= MUTANTS; i++) {
        test_file input = i == 0 ? test_file_copy(bytes) : test_file_mutate(bytes, &seed);
        fuzz_one(test_file_bytes(input));
        test_file_free(&input);
    }
}

static void write_seed(pf_bytes bytes) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/seed-%u", getenv("SEEDS_TO"), ++inputs);
    FILE *file = fopen(path, "wb");
    fuzz_require(file && fwrite(bytes.data, bytes.size, 1, file) == 1 && fclose(file) == 0, path);
}

static void try_file(const char *path) {
    FILE *file = fopen(path, "rb");
    fuzz_require(file, path);
    test_file content = {0};
    uint8_t piece[BUFSIZ];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        test_file_add(&content, (pf_bytes){piece, size});
    fclose(file);
    fuzz_add_file(try_input, content);
}

int main(int count, char **paths) {
    fuzz_seeds(getenv("SEEDS_TO") ? write_seed : try_input);
    for (int i = 1; i < count; i++)
        try_file(paths[i]);
    printf("%u inputs\n", inputs);
    return inputs ? EXIT_SUCCESS : EXIT_FAILURE;
}
