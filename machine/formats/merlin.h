/*
 * What Merlin 32 writes beside a program when it is run with -V.
 *
 * A listing, NAME_Output.txt, is of one segment, and its rows read
 * "7 | 1 game.s 7 | Code | 00 | | 3 | 00/0010 : A9 00 00 | draw lda #0". Some versions also write a
 * table of all the segments, NAME_Symbols.txt, whose rows read
 * "Main;7;game.s;7;00/0010;draw;Code;...".
 */
#ifndef FORMATS_MERLIN_H
#define FORMATS_MERLIN_H

#include "formats/symbols.h"

bool merlin_listing_match(pf_bytes file);
/* The address after its last byte. */
uint32_t merlin_listing_end(pf_bytes file);
/* Adds its global labels, each moved by `offset`. */
bool merlin_listing_read(symbols *table, pf_bytes file, uint32_t offset, pf_error *error);
/* Whether this line of a listing is an EQU. */
bool merlin_listing_parse_constant(pf_bytes line, pf_bytes *name, pf_bytes *operand);

typedef void merlin_constant_taker(void *context, pf_bytes name, uint32_t value);

/*
 * Gives each EQU, and each label of a DUM section, for a segment that has been moved by `offset`.
 * False when out of memory.
 */
bool merlin_listing_read_constants(pf_bytes file, uint32_t offset, merlin_constant_taker *take,
                                   void *context);

typedef struct {
    pf_bytes label;    /* empty unless it looks like a global one */
    bool may_be_local; /* and so may be no symbol */
    pf_bytes file;
    uint32_t line, address, size;
    uint32_t item_size; /* of each number, if the row is data; otherwise 0 */
} merlin_row;

/* Takes the next row off the front of a listing, unless there are no more. */
bool merlin_listing_take_row(pf_bytes *file, merlin_row *taken);

bool merlin_table_match(pf_bytes file);
/* Adds the global labels of the segment with that name, or with NULL those of all. */
bool merlin_table_read(symbols *table, pf_bytes file, const char *segment, uint32_t offset,
                       pf_error *error);

#endif
