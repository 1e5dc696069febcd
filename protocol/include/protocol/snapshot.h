/* A snapshot file is the emulator's snapshot in one zstd frame with a size and a checksum. */
#ifndef PROTOCOL_SNAPSHOT_H
#define PROTOCOL_SNAPSHOT_H

#include "protocol/message.h"
#include "protocol/rpc_error.h"

enum { SNAPSHOT_MAX_MIB = 64 };

message *snapshot_pack(const uint8_t *bytes, size_t size);
bool snapshot_is_packed(const message *file);
/* NULL on failure. */
message *snapshot_unpack(const message *file, rpc_error *error);

#endif
