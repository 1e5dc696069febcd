#include "protocol/gzip.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16, PIECE_BYTES = 65536, MAX_BYTES = GZIP_MAX_MIB << 20 };

static bool starts_member(const uint8_t *bytes, size_t size) {
    static const uint8_t magic[] = {0x1F, 0x8B, Z_DEFLATED};
    return size >= sizeof(magic) && memcmp(bytes, magic, sizeof(magic)) == 0;
}

bool gzip_is_packed(const message *file) {
    return starts_member(file->bytes, file->size);
}

static const char *explain(int status, size_t size) {
    if (size > MAX_BYTES)
        return "the gzip file unpacks to something too large for any machine";
    if (status == Z_BUF_ERROR)
        return "the gzip file is truncated; copy or pack it again";
    return status == Z_STREAM_END ? NULL : "the gzip file is damaged; copy or pack it again";
}

/* As gunzip does, this joins the members and ignores padding after the last. */
message *gzip_unpack(const message *file, const char **fault) {
    z_stream stream = {.next_in = file->bytes, .avail_in = (uInt)file->size};
    message *unpacked = message_new(0);
    int status = inflateInit2(&stream, GZIP_WINDOW_BITS);
    while (status == Z_OK && unpacked->size <= MAX_BYTES) {
        uint8_t piece[PIECE_BYTES];
        stream.next_out = piece;
        stream.avail_out = sizeof(piece);
        status = inflate(&stream, Z_NO_FLUSH);
        unpacked = message_append(unpacked, piece, sizeof(piece) - stream.avail_out);
        if (status == Z_STREAM_END && starts_member(stream.next_in, stream.avail_in))
            status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    *fault = explain(status, unpacked->size);
    if (!*fault)
        return unpacked;
    message_release(unpacked);
    return NULL;
}
