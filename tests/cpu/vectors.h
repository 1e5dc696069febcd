/* Runners for the SingleStepTests files. Each adds one file's cases to the tally. */
#ifndef CPU_VECTORS_H
#define CPU_VECTORS_H

/* A file that cannot be read to its end counts as one more failure. */
typedef struct {
    unsigned passed, failed, skipped;
} vector_tally;

/* A runner describes a mismatch only while fewer cases than this have failed. */
enum { VECTOR_MISMATCHES_SHOWN = 10 };

void m68k_vectors_run(const char *path, vector_tally *tally);
void w65816_vectors_run(const char *path, vector_tally *tally);

#endif
