/* Takes a text file apart, however its editor ended the lines. */
#ifndef BASE_LINES_H
#define BASE_LINES_H

#include "playfield.h"

/* The bytes before its NUL. */
pf_bytes lines_of(const char *text);
/* The text after its UTF-8 byte order mark, if it has one. */
pf_bytes lines_without_mark(pf_bytes text);

/* Each of these takes what it returns off the front of its argument. */
pf_bytes lines_take(pf_bytes *text, size_t size);
/* Without its LF, CR or CR LF. */
pf_bytes lines_take_line(pf_bytes *text);
pf_bytes lines_take_blanks(pf_bytes *line);
/* Up to the first of the characters in `ends`, or all. */
pf_bytes lines_take_until(pf_bytes *text, const char *ends);
/* After any blanks, and up to the next. */
pf_bytes lines_take_word(pf_bytes *line);
/* Whether it started with `start`, which is then taken. */
bool lines_skip(pf_bytes *text, const char *start);

/* What a digit of any base up to 16 stands for, or more than that for any other character. */
uint32_t lines_digit_value(uint8_t character);

#endif
