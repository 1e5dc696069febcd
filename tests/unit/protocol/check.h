/* cmocka, and a few ways to compare JSON and messages. */
#ifndef PROTOCOL_CHECK_H
#define PROTOCOL_CHECK_H

#include "protocol/rpc_error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* JSON with ' for ", which is easier to read in C. */
static inline json_t *json_of(const char *text) {
    char copy[1024] = "";
    for (size_t i = 0; text[i] && i < sizeof(copy) - 1; i++)
        copy[i] = text[i] == '\'' ? '"' : text[i];
    json_t *value = json_loads(copy, JSON_DECODE_ANY, NULL);
    assert_non_null(value);
    return value;
}

/* Takes over `value`. */
static inline void assert_json(json_t *value, const char *expected) {
    json_t *wanted = json_of(expected);
    if (!json_equal(value, wanted))
        fail_msg("%s is not %s", json_dumps(value, JSON_ENCODE_ANY), expected);
    json_decref(wanted);
    json_decref(value);
}

static inline void assert_error(const rpc_error *error, rpc_code code, const char *part) {
    assert_int_equal(error->code, code);
    if (!strstr(error->message, part))
        fail_msg("\"%s\" does not say \"%s\"", error->message, part);
}

#endif
