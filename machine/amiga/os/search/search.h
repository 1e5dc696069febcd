/*
 * Gives symbols to programs that the host did not place: those that the user's ROM loads, and those
 * that unpack themselves.
 *
 * The sources are the machine's executables and ELF files that have symbols. After each frame, a
 * slice of RAM is searched for those not yet found; locate.h says how. Which slice follows from the
 * time, and what has been found is in the table of symbols, so a replay finds each in the same
 * frame. The search rests from a few seconds after the last load if it has found what it was after,
 * and otherwise from a few minutes after, by when any unpacker has finished.
 */
#ifndef AMIGA_OS_SEARCH_SEARCH_H
#define AMIGA_OS_SEARCH_SEARCH_H

#include "amiga/core/amiga.h"
#include "amiga/os/placement.h"

/* After each frame. It changes nothing but the symbols. */
void search_for_symbols(amiga *board);
/* At once, where the host has just put a hunk, in case its ELF file is another of the files. */
void search_new_hunk(amiga *board, ram_range hunk);
void search_free(amiga *board);

/* Whether a symbol file's addresses mean nothing until its program has been found. */
bool search_is_needed_for(pf_bytes symbol_file);

/*
 * Adds the symbol file's symbols for an executable whose hunks are at these addresses, unless the
 * file is of what that executable will unpack or load. Without addresses, it only checks the file.
 */
bool search_add_symbol_file(symbols *table, pf_bytes symbol_file, pf_bytes executable,
                            const uint32_t *addresses, pf_error *error);

#endif
