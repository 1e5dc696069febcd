#ifndef COMMON_ERROR_H
#define COMMON_ERROR_H

#include "playfield.h"

/* Always false, so that a caller can return it. `error` may be NULL. */
bool error_set(pf_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
