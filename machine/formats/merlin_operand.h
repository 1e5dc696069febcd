/* The value of an operand in a Merlin 32 listing, where constants have been replaced by theirs. */
#ifndef FORMATS_MERLIN_OPERAND_H
#define FORMATS_MERLIN_OPERAND_H

#include "playfield.h"

typedef struct {
    bool (*find)(const void *context, pf_bytes name, uint32_t *value); /* may be NULL */
    const void *context;
} merlin_labels;

/* False for an unknown label, and for what constants seldom use: signs, comparisons, < > and ^. */
bool merlin_operand_value(pf_bytes operand, merlin_labels labels, uint32_t *value);

#endif
