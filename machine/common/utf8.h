#ifndef COMMON_UTF8_H
#define COMMON_UTF8_H

#include <stddef.h>

/* The length of the longest start of `text` that is well-formed UTF-8. */
size_t utf8_valid_length(const char *text);

#endif
