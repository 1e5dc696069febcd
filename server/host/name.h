/* The names that users give to machines and sweeps. */
#ifndef HOST_NAME_H
#define HOST_NAME_H

#include "protocol/rpc_error.h"

/* Refuses one with control characters, or one like an id: `id_letter` and digits. */
bool name_check(const char *name, char id_letter, rpc_error *error);

#endif
