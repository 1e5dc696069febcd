#include "fuzz/target.h"

/* NOLINTNEXTLINE(readability-identifier-naming) */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one((pf_bytes){data, size});
    return 0;
}
