#include "base/lines.h"

#include <ctype.h>
#include <string.h>

static const char blanks[] = " \t";

pf_bytes lines_of(const char *text) {
    return (pf_bytes){(const uint8_t *)text, strlen(text)};
}

pf_bytes lines_without_mark(pf_bytes text) {
    lines_skip(&text, "\xEF\xBB\xBF");
    return text;
}

pf_bytes lines_take(pf_bytes *text, size_t size) {
    pf_bytes front = {text->data, size};
    /* An empty text may have no data, to which not even 0 can be added. */
    if (size)
        *text = (pf_bytes){text->data + size, text->size - size};
    return front;
}

pf_bytes lines_take_line(pf_bytes *text) {
    pf_bytes line = lines_take_until(text, "\r\n");
    lines_skip(text, "\r");
    lines_skip(text, "\n");
    return line;
}

pf_bytes lines_take_blanks(pf_bytes *line) {
    size_t size = 0;
    while (size < line->size && (line->data[size] == ' ' || line->data[size] == '\t'))
        size++;
    return lines_take(line, size);
}

/* It looks a stretch at a time, since one of the ends may come nowhere in the rest of the text. */
pf_bytes lines_take_until(pf_bytes *text, const char *ends) {
    enum { STRETCH = 256 };
    size_t size = 0;
    for (bool is_found = false; !is_found && size < text->size;) {
        const uint8_t *start = text->data + size;
        size_t length = text->size - size < STRETCH ? text->size - size : STRETCH;
        for (const char *end = ends; *end; end++) {
            const uint8_t *found = memchr(start, *end, length);
            length = found ? (size_t)(found - start) : length;
            is_found |= found != NULL;
        }
        size += length;
    }
    return lines_take(text, size);
}

pf_bytes lines_take_word(pf_bytes *line) {
    lines_take_blanks(line);
    return lines_take_until(line, blanks);
}

bool lines_skip(pf_bytes *text, const char *start) {
    size_t size = strlen(start);
    if (text->size < size || memcmp(text->data, start, size) != 0)
        return false;
    lines_take(text, size);
    return true;
}

uint32_t lines_digit_value(uint8_t character) {
    if (!isxdigit(character))
        return UINT32_MAX;
    return (uint32_t)(isdigit(character) ? character - '0' : toupper(character) - 'A' + 10);
}
