/* What each fuzz target defines, and what they share. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "support/test_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Aborts if the input makes Playfield break a promise. */
void fuzz_one(pf_bytes input);

/* Passes on the sound inputs that a search starts from, beside those in its corpus folder. */
void fuzz_seeds(void (*add)(pf_bytes seed));

static inline void fuzz_require(bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "broken: %s\n", promise);
        abort();
    }
}

static inline pf_bytes fuzz_text(const char *text) {
    return (pf_bytes){(const uint8_t *)text, strlen(text)};
}

/* Adds the file as a seed, and frees it. */
static inline void fuzz_add_file(void (*add)(pf_bytes seed), test_file file) {
    add(test_file_bytes(file));
    test_file_free(&file);
}

/* The machine is refused with a reason, or else it runs, and its snapshot opens. */
void fuzz_machine(pf_config config);

/* Runs both cores up to `time`, and compares them. */
void fuzz_compare_cores(pf_machine *const machines[2], uint64_t time);

#endif
