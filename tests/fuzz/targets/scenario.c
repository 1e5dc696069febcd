/* Scenario files, as far as a checked script. Running one is the request target's work. */
#include "fuzz/target.h"
#include "scenario/matrix.h"
#include "scenario/script.h"

#include <unistd.h>

enum { ROWS_TRIED = 3 };

static char folder[] = "/tmp/playfield-fuzz-XXXXXX";
static char path[sizeof folder + sizeof "/input.json"];

static void clean_up(void) {
    unlink(path);
    rmdir(folder);
}

static void check_rows(const api *reference, const source *file, json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows) && i < ROWS_TRIED; i++) {
        script made;
        rpc_error error = {0};
        fuzz_require(script_make(&made, reference, file, json_array_get(rows, i), &error) ||
                         strstr(error.message, path),
                     "a refusal names the file");
        script_free(&made);
        free(matrix_label(json_array_get(rows, i)));
    }
}

void fuzz_one(pf_bytes input) {
    static api reference;
    /* A scenario reads the files that it names, and these could lead out of its folder. */
    if (input.size == 0 || memchr(input.data, '/', input.size) ||
        memchr(input.data, '\\', input.size))
        return;
    if (!reference.document) {
        reference = api_load();
        fuzz_require(mkdtemp(folder), "there is a folder");
        snprintf(path, sizeof path, "%s/input.json", folder);
        atexit(clean_up);
    }
    FILE *out = fopen(path, "wb");
    fuzz_require(out && fwrite(input.data, input.size, 1, out) == 1 && fclose(out) == 0, path);

    source file;
    rpc_error error = {0};
    json_t *rows = source_read(&file, path, &error) ? script_rows(&file, &error) : NULL;
    fuzz_require(rows || strstr(error.message, path), "a refusal names the file");
    check_rows(&reference, &file, rows);
    json_decref(rows);
    source_free(&file);
}

void fuzz_seeds(void (*add)(pf_bytes seed)) {
    add(fuzz_text("\xEF\xBB\xBF{\"steps\": [{\"call\": \"machine.list\"}]}\r\n"));
}
