#include "common/file_kind.h"

#include <string.h>

static const struct {
    const char *start, *hint;
} kinds[] = {
    {"PK\3\4", "; it looks like a ZIP archive, so unpack it first"},
    {"\x1F\x8B", "; it looks like a gzip file, so unpack it first"},
    {"AMIROMTYPE1", "; it looks like an encrypted Amiga Forever ROM"},
    {"\x89PFS", "; it looks like a snapshot"},
    {"\x28\xB5\x2F\xFD", "; it looks like a zstd file, such as a snapshot that the daemon packed"},
};

const char *file_kind_hint(pf_bytes file) {
    for (size_t i = 0; i < sizeof(kinds) / sizeof(kinds[0]); i++) {
        size_t length = strlen(kinds[i].start);
        if (file.size >= length && memcmp(file.data, kinds[i].start, length) == 0)
            return kinds[i].hint;
    }
    return "";
}
