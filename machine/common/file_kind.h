/* Recognises the files that users give by mistake for a ROM or a snapshot. */
#ifndef COMMON_FILE_KIND_H
#define COMMON_FILE_KIND_H

#include "playfield.h"

/* "; it looks like ...", to end a refusal with, or "". */
const char *file_kind_hint(pf_bytes file);

#endif
