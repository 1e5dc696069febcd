/* What the parts of the debug adapter share. */
#ifndef CLIENT_EDITORS_DAP_SESSION_H
#define CLIENT_EDITORS_DAP_SESSION_H

#include "client/editors/dap.h"

enum { DAP_THREAD = 1 };

typedef struct {
    debuggee *machine;
    dap_launcher *launch;
    json_t *events;      /* that wait for the response to go first */
    json_t *sources;     /* the editor's Source for each file name of the debug information */
    json_t *breakpoints; /* by the request or the file that set them; each has `id` and `point` */
    json_t *by_name;     /* likewise, the requests that set those on lines and functions */
    json_t *program;     /* its path, if it was launched */
    json_t *handles;     /* what each variablesReference stands for, until the machine moves */
    json_t
        *step_origin; /* the instruction at which the latest step began, as `debug.get` gave it */
    const char *step_unit;
    json_int_t sequence, last_breakpoint, serial_offset;
    json_int_t symbol_count; /* the machine's when it was last seen, which tells of new code */
    json_int_t seen_at;      /* the machine's time then */
    bool has_unset;          /* one of those in `by_name` may be waiting for its code */
    int line_shift;          /* from the daemon's line numbers to the editor's */
    bool is_launched, stops_on_entry, is_running, is_over;
} dap_session;

/* Returns the response's body, or NULL with the cause in the machine's `error`. */
typedef json_t *dap_handler(dap_session *self, json_t *arguments);

/* Returns NULL. */
json_t *dap_refuse(dap_session *self, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Takes over the body, which may be NULL. */
void dap_event(dap_session *self, const char *name, json_t *body);
void dap_say(dap_session *self, const char *category, const char *text, const char *end);

/* dap_run.c */
dap_handler dap_start, dap_continue, dap_pause, dap_next, dap_step_in, dap_step_out, dap_step_back,
    dap_reverse_continue;
/* Passes on what the running machine has printed, and tells if it has stopped. */
void dap_check_stop(dap_session *self);

/* dap_breakpoints.c */
dap_handler dap_set_source_breakpoints, dap_set_function_breakpoints,
    dap_set_instruction_breakpoints, dap_describe_data_breakpoint, dap_set_data_breakpoints;
/* Sets those on lines again, for code that has been loaded since. */
void dap_renew_breakpoints(dap_session *self);
/* Adds one of the daemon's breakpoints, whose `reason` is "step". NULL takes it away again. */
bool dap_set_step_breakpoint(dap_session *self, json_t *point);
/* The entry of `breakpoints` that the daemon has at this index, or NULL. */
const json_t *dap_breakpoint_at(const dap_session *self, json_int_t index);

/* dap_sources.c */
dap_handler dap_get_source;
/* Looks for the program's source files on this computer, and gives the daemon their text. */
void dap_find_sources(dap_session *self);
/* Gives `into` the source and the line of something that has `file` and `line`, if it has. */
void dap_add_place(const dap_session *self, json_t *into, const char *key, const json_t *place);
/* The name by which to ask the daemon about one of the editor's sources. */
const char *dap_source_name(const dap_session *self, const json_t *source);

/* dap_variables.c */
dap_handler dap_stack_trace, dap_scopes, dap_variables, dap_set_variable, dap_evaluate;
/* The daemon's Value for an argument's `name` among those of its `variablesReference`. */
json_t *dap_find_variable(dap_session *self, const json_t *arguments);

/* dap_memory.c */
dap_handler dap_read_memory, dap_write_memory, dap_disassemble;
json_t *dap_reference(json_int_t address);
/* The address in `key`, plus the `offset`. */
json_int_t dap_address(const json_t *arguments, const char *key);

#endif
