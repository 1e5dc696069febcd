/*
 * An address as a parameter: an integer, "$DFF180", "0xdff180", a symbol, "draw+4", "game.c:72", or
 * an expression that names a place, such as "enemies[1].hp".
 */
#ifndef JSON_ADDRESS_H
#define JSON_ADDRESS_H

#include "playfield.h"
#include "protocol/rpc_error.h"

bool address_is_symbol(const json_t *value);
/* `machine` is needed only for a symbol. The error names `param`. */
bool address_read(const json_t *value, const char *param, pf_machine *machine, uint32_t *address,
                  rpc_error *error);
bool address_is_known(const json_t *value, pf_machine *machine);

/*
 * A program that a ROM loads or that unpacks itself has no symbols at first, but a copy of its
 * machine will put it in the same place. This runs one for up to so many frames, until `value` can
 * be read there. The caller destroys it. NULL if `value` can be read already, or never.
 */
pf_machine *address_look_ahead(const json_t *value, pf_machine *machine, int frames);
/* How far that is worth doing for a caller who is waiting: only while symbols are yet to come. */
int address_patience(pf_machine *machine);

#endif
