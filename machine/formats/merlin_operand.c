/* The order of the operators is that which Merlin 32 1.1 gave to test lines, in braces or not. */
#include "formats/merlin_operand.h"

#include "base/lines.h"

#include <ctype.h>
#include <string.h>

enum { MOST_NESTED = 32, HIGH_BIT = 0x80 };

/* Those that bind least come first. */
static const char *const ranks[] = {"+-", "*/", "&.!"};

typedef struct {
    pf_bytes rest;
    merlin_labels labels;
    int depth;
    bool has_failed;
} reader;

static uint32_t take_sum(reader *self, size_t rank);

static uint32_t number_of(reader *self, pf_bytes digits, uint32_t base) {
    uint32_t value = 0;
    self->has_failed |= !digits.size;
    for (size_t i = 0; i < digits.size; i++) {
        if (digits.data[i] == '_' && base == 2)
            continue;
        uint32_t digit = lines_digit_value(digits.data[i]);
        self->has_failed |= digit >= base;
        value = value * base + digit;
    }
    return value;
}

static uint32_t take_braces(reader *self) {
    self->has_failed |= self->depth == MOST_NESTED;
    if (self->has_failed)
        return 0;
    self->depth++;
    uint32_t value = take_sum(self, 0);
    self->depth--;
    self->has_failed |= !lines_skip(&self->rest, "}");
    return value;
}

static uint32_t take_value(reader *self) {
    pf_bytes *rest = &self->rest;
    if (lines_skip(rest, "{"))
        return take_braces(self);
    if (rest->size >= 3 && strchr("'\"", rest->data[0]) && rest->data[2] == rest->data[0]) {
        const uint8_t *quoted = rest->data;
        lines_take(rest, 3);
        return quoted[1] | (quoted[0] == '"' ? HIGH_BIT : 0U);
    }
    pf_bytes word = lines_take_until(rest, "+-*/&.!}");
    if (lines_skip(&word, "$"))
        return number_of(self, word, 16);
    if (lines_skip(&word, "%"))
        return number_of(self, word, 2);
    if (!word.size || isdigit(word.data[0]))
        return number_of(self, word, 10);
    uint32_t value = 0;
    self->has_failed |=
        !self->labels.find || !self->labels.find(self->labels.context, word, &value);
    return value;
}

static uint32_t apply(reader *self, int sign, uint32_t a, uint32_t b) {
    self->has_failed |= sign == '/' && !b;
    switch (sign) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return b ? (uint32_t)((int64_t)(int32_t)a / (int32_t)b) : 0;
    case '&': return a & b;
    case '.': return a | b;
    default: return a ^ b;
    }
}

static uint32_t take_sum(reader *self, size_t rank) {
    if (rank == sizeof ranks / sizeof *ranks)
        return take_value(self);
    uint32_t value = take_sum(self, rank + 1);
    while (self->rest.size && *self->rest.data && strchr(ranks[rank], *self->rest.data)) {
        int sign = *lines_take(&self->rest, 1).data;
        value = apply(self, sign, value, take_sum(self, rank + 1));
    }
    return value;
}

bool merlin_operand_value(pf_bytes operand, merlin_labels labels, uint32_t *value) {
    reader self = {operand, labels, 0, false};
    lines_skip(&self.rest, "#");
    *value = take_sum(&self, 0);
    return !self.has_failed && !self.rest.size;
}
