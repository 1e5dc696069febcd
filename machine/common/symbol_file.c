#include "common/symbol_file.h"

const char *symbol_file_format(pf_bytes file) {
    (void)file;
    return NULL;
}

bool symbol_file_read(symbols *table, pf_bytes file, const uint32_t *segments, size_t segment_count,
                      pf_error *error) {
    (void)table, (void)file, (void)segments, (void)segment_count, (void)error;
    return true;
}
