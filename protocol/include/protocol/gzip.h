/* Any file that a client sends may be gzipped. */
#ifndef PROTOCOL_GZIP_H
#define PROTOCOL_GZIP_H

#include "protocol/message.h"

enum { GZIP_MAX_MIB = 24 };

bool gzip_is_packed(const message *file);
/* NULL on failure, with the cause in `fault`. */
message *gzip_unpack(const message *file, const char **fault);

#endif
