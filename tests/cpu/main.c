/* cpu-vectors DIR: runs every SingleStepTests file in a folder. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cpu/vectors.h"

enum { EXIT_USAGE = 2 };

typedef void runner(const char *path, vector_tally *tally);

/* Hidden files are left out: macOS puts a "._" twin beside each file that it copies. */
static runner *runner_for(const char *name) {
    if (fnmatch("*.json.bin", name, FNM_PERIOD) == 0)
        return m68k_vectors_run;
    if (fnmatch("*.json", name, FNM_PERIOD) == 0)
        return w65816_vectors_run;
    return NULL;
}

static int is_vector_file(const struct dirent *entry) {
    return runner_for(entry->d_name) != NULL;
}

static void run_file(const char *folder, const char *name, vector_tally *tally) {
    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    unsigned failed_before = tally->failed;
    runner_for(name)(path, tally);
    if (tally->failed > failed_before)
        printf("%s: %u failed\n", path, tally->failed - failed_before);
}

int main(int argc, char **argv) {
    if (argc != 2 || strcmp(argv[1], "--help") == 0) {
        fputs("Usage: cpu-vectors DIR\n"
              "Runs the SingleStepTests files in DIR: *.json.bin (68000) and *.json (65816).\n",
              stderr);
        return EXIT_USAGE;
    }
    const char *folder = argv[1];
    struct dirent **entries;
    int count = scandir(folder, &entries, is_vector_file, alphasort);
    if (count < 0) {
        fprintf(stderr, "Cannot read the folder %s: %s.\n", folder, strerror(errno));
        return EXIT_USAGE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    vector_tally tally = {0};
    for (int i = 0; i < count; i++) {
        run_file(folder, entries[i]->d_name, &tally);
        free(entries[i]);
    }
    free(entries);
    if (count == 0) {
        fprintf(stderr, "%s holds no *.json.bin (68000) or *.json (65816) files.\n", folder);
        return EXIT_USAGE;
    }
    printf("%u passed, %u failed", tally.passed, tally.failed);
    if (tally.skipped > 0)
        printf(", %u skipped", tally.skipped);
    printf("\n");
    return tally.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
