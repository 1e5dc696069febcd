/* Clocks that the CPU spends inside, beside its bus cycles. README.md says how they were found. */
#ifndef M68020_TIMING_H
#define M68020_TIMING_H

enum {
    CLOCKS_WORD = 2, /* for each word of an instruction */
    CLOCKS_INDEX = 0,
    CLOCKS_FULL_INDEX = 0,
    CLOCKS_JUMP = 0,
    CLOCKS_SHIFT = 0,
    CLOCKS_DECIMAL = 0,
    CLOCKS_FIELD = 0,
    CLOCKS_MULTIPLY_WORD = 20,
    CLOCKS_MULTIPLY_LONG = 40,
    CLOCKS_DIVIDE_WORD = 40,
    CLOCKS_DIVIDE_LONG = 80,
    CLOCKS_EXCEPTION = 8,
    CLOCKS_RESET = 512,
    CLOCKS_ASLEEP = 4,
};

#endif
