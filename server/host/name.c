#include "host/name.h"

#include <string.h>

/* C0, DEL, and C1 as UTF-8. */
static bool has_control_character(const char *name) {
    for (const unsigned char *next = (const unsigned char *)name; *next; next++)
        if (*next < ' ' || *next == 0x7F || (next[0] == 0xC2 && next[1] < 0xA0))
            return true;
    return false;
}

static bool looks_like_id(const char *name, char letter) {
    return name[0] == letter && name[1] && name[1 + strspn(name + 1, "0123456789")] == '\0';
}

bool name_check(const char *name, char id_letter, rpc_error *error) {
    if (has_control_character(name))
        return rpc_fail(error, RPC_INVALID_PARAMS,
                        "the parameter name cannot hold control characters, as %s does",
                        rpc_quote(name).text);
    if (looks_like_id(name, id_letter))
        return rpc_fail(error, RPC_INVALID_PARAMS,
                        "the parameter name cannot look like an id (%c and digits), as %s does",
                        id_letter, rpc_quote(name).text);
    return true;
}
