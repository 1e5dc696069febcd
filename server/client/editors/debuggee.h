/* A daemon's machine as a debugger drives it: what GDB's protocol and the debug adapter share. */
#ifndef CLIENT_EDITORS_DEBUGGEE_H
#define CLIENT_EDITORS_DEBUGGEE_H

#include "client/post.h"

enum { DEBUGGEE_ADDRESS_SPACE = 1 << 24, DEBUGGEE_POLL_MS = 20 };

typedef struct {
    post_target target;
    json_t *id;              /* NULL until it is attached */
    json_t *own_breakpoints; /* the machine's from before, which it gets back */
    bool was_running, is_amiga;
    rpc_error error; /* of the last call that failed; its code is 0 if the daemon is gone */
} debuggee;

/* The strings and numbers of a JSON object. A missing one is "" or 0. */
const char *field_text(const json_t *object, const char *key);
json_int_t field_number(const json_t *object, const char *key);

/* The format is json_pack's, for the parameters other than `machine`. NULL on failure. */
json_t *debuggee_call(debuggee *self, const char *method, const char *format, ...);
/* The same, where only success matters. */
bool debuggee_do(debuggee *self, const char *method, const char *format, ...);

/* Pauses the machine. One that has yet to start is run until its program is in memory. */
bool debuggee_attach(debuggee *self, const char *machine);
/* Gives it back its own breakpoints, and lets it run if it did before. */
void debuggee_detach(debuggee *self);

/*
 * Takes a paused machine back to the first moment between two times at which it no longer had so
 * many symbols. False if its history does not allow that.
 */
bool debuggee_go_to_loading(debuggee *self, json_int_t before, json_int_t after,
                            json_int_t symbol_count);

/* NULL on failure. */
message *debuggee_read(debuggee *self, uint32_t address, uint32_t length);
bool debuggee_write(debuggee *self, uint32_t address, const message *bytes);

/* These take the result of machine.get. */
bool debuggee_is_running(const json_t *machine);
bool debuggee_has_ended(const json_t *machine);

/* Waits for input, for ever if `milliseconds` is negative, and adds it. False at its end. */
bool debuggee_await_input(message **input, int milliseconds);
/* Drops the first bytes, which have been dealt with. */
void debuggee_consume_input(message *input, size_t size);

#endif
