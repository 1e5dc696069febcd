#include "common/file_kind.h"

#include <string.h>

static const struct {
    const char *start, *hint;
} kinds[] = {
    {"PK\3\4", "; it looks like a ZIP archive, so unpack it first"},
    {"\x1F\x8B", "; it looks like a gzip file, so unpack it first"},
    {"AMIROMTYPE1", "; it looks like an encrypted Amiga Forever ROM"},
    {"\x89PFS", "; it looks like a snapshot"},
    {"iVBGUw0K", "; it looks like a snapshot in base64, so decode it first"},
    {"{", "; it looks like JSON, so decode its \"data\" first"},
};

const char *file_kind_hint(pf_bytes file) {
    for (size_t i = 0; i < sizeof(kinds) / sizeof(kinds[0]); i++) {
        size_t length = strlen(kinds[i].start);
        if (file.size >= length && memcmp(file.data, kinds[i].start, length) == 0)
            return kinds[i].hint;
    }
    return "";
}
