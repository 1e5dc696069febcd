/* LoadSeg, for programs that load further parts of themselves. */
#include "guest/amiga/system/system.h"

enum {
    HUNK_NAME = 0x3E8,
    HUNK_CODE,
    HUNK_DATA,
    HUNK_BSS,
    HUNK_RELOC32,
    HUNK_SYMBOL = 0x3F0,
    HUNK_DEBUG,
    HUNK_END,
    HUNK_HEADER,
    HUNK_DREL32 = 0x3F7, /* in an executable, the same as the next */
    HUNK_RELOC32SHORT = 0x3FC,
};

/* A size's top two bits ask for chip or fast RAM; with both, the requirements follow it. */
enum { FLAGS_SHIFT = 30, SIZE_MASK = (1 << FLAGS_SHIFT) - 1, BOTH_FLAGS = 3, MAX_LONGS = 1 << 22 };

/* A segment is a block from AllocVec: its size, a link to the next, and the hunk. */
typedef struct {
    bptr file, first;
    uint32_t count;
    int32_t error;
} hunk_reader;

static bool refuse(hunk_reader *reader, int32_t error) {
    if (!reader->error)
        reader->error = error;
    return false;
}

static void read_bytes(hunk_reader *reader, void *to, uint32_t size) {
    if (!reader->error && file_read(reader->file, to, (int32_t)size) != (int32_t)size)
        refuse(reader, ERROR_FILE_NOT_OBJECT);
}

/* 0 after an error, which ends every loop. */
static uint32_t read_number(hunk_reader *reader, bool is_short) {
    uint16_t words[2] = {0, 0};
    read_bytes(reader, words + is_short, is_short ? 2 : 4);
    return (uint32_t)words[0] << 16 | words[1];
}

static uint32_t read_long(hunk_reader *reader) {
    return read_number(reader, false);
}

static void skip_longs(hunk_reader *reader, uint32_t count) {
    if (count > MAX_LONGS || file_seek(reader->file, (int32_t)count * 4, OFFSET_CURRENT) < 0)
        refuse(reader, ERROR_FILE_NOT_OBJECT);
}

static uint32_t *segment_at(const hunk_reader *reader, uint32_t number) {
    uint32_t *link = from_bptr(reader->first);
    while (link && number--)
        link = from_bptr(*link);
    return link;
}

static uint32_t hunk_bytes(const uint32_t *link) {
    return link[-1] - 2 * sizeof(uint32_t);
}

static bool read_header(hunk_reader *reader) {
    if (read_long(reader) != HUNK_HEADER || read_long(reader))
        return refuse(reader, ERROR_FILE_NOT_OBJECT);
    skip_longs(reader, 2);
    reader->count = read_long(reader) + 1;
    bptr *link = &reader->first;
    for (uint32_t i = 0; i < reader->count && !reader->error; i++) {
        uint32_t size = read_long(reader), flags = size >> FLAGS_SHIFT, longs = size & SIZE_MASK;
        uint32_t requirements = flags == BOTH_FLAGS ? read_long(reader) : flags * MEMF_CHIP;
        bptr *next =
            longs > MAX_LONGS ? NULL : vector_alloc(4 * longs + 4, requirements | MEMF_CLEAR);
        if (!next)
            return refuse(reader, ERROR_NO_FREE_STORE);
        *link = to_bptr(next);
        link = next;
    }
    return !reader->error;
}

static void relocate(hunk_reader *reader, uint32_t *link, bool is_short) {
    for (uint32_t count; (count = read_number(reader, is_short));) {
        const uint32_t *target = segment_at(reader, read_number(reader, is_short));
        while (count-- && !reader->error) {
            uint32_t offset = read_number(reader, is_short);
            if (!target || offset & 1 || offset >= hunk_bytes(link) - 2 || !hunk_bytes(link))
                refuse(reader, ERROR_FILE_NOT_OBJECT);
            else
                *(uint32_t *)((uint8_t *)(link + 1) + offset) += (uintptr_t)(target + 1);
        }
    }
    if (file_seek(reader->file, 0, OFFSET_CURRENT) & 2)
        read_number(reader, true);
}

static void read_hunk(hunk_reader *reader, uint32_t *link) {
    while (!reader->error) {
        uint32_t type = read_long(reader) & SIZE_MASK, longs;
        switch (type) {
        case HUNK_CODE:
        case HUNK_DATA:
            longs = read_long(reader) & SIZE_MASK;
            if (longs > hunk_bytes(link) / 4)
                refuse(reader, ERROR_FILE_NOT_OBJECT);
            read_bytes(reader, link + 1, 4 * longs);
            break;
        case HUNK_BSS: read_long(reader); break;
        case HUNK_RELOC32:
        case HUNK_DREL32:
        case HUNK_RELOC32SHORT: relocate(reader, link, type != HUNK_RELOC32); break;
        case HUNK_SYMBOL:
            while ((longs = read_long(reader)))
                skip_longs(reader, longs + 1);
            break;
        case HUNK_NAME:
        case HUNK_DEBUG: skip_longs(reader, read_long(reader)); break;
        case HUNK_END: return;
        default: refuse(reader, ERROR_FILE_NOT_OBJECT);
        }
    }
}

bptr segments_load(const char *path) {
    hunk_reader reader = {.file = file_open(path, MODE_OLDFILE)};
    if (!reader.file)
        return 0;
    if (read_header(&reader))
        for (uint32_t *link = from_bptr(reader.first); link; link = from_bptr(*link))
            read_hunk(&reader, link);
    file_close(reader.file);
    if (!reader.error)
        return reader.first;
    if (reader.error == ERROR_FILE_NOT_OBJECT)
        report_refusal(TRY_AROS, "dos.library's LoadSeg of \"%.40s\"", path);
    segments_unload(reader.first);
    return process_fail(reader.error);
}

int32_t segments_unload(bptr first) {
    while (first) {
        bptr *link = from_bptr(first);
        first = *link;
        vector_free(link);
    }
    return DOS_TRUE;
}
