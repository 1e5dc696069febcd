/* Where on the Amiga's screen the words of a line's bitplane fetches appear. */
#ifndef INSPECT_DISPLAY_H
#define INSPECT_DISPLAY_H

#include "inspect/capture.h"

typedef struct {
    const pf_trace *fetch;
    int plane; /* from 1 */
    int line;
    int x, width; /* in beam units */
    double fine;  /* the A1200's further delay, in quarters of one */
    int window_start, window_stop;
} shown_word;

typedef LIST_OF(shown_word) shown_words;

/* For each fetch in the captured frames. The caller frees the items. */
shown_words display_words(const capture *run);

#endif
