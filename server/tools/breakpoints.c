#include "tools/breakpoints.h"

#include "debug/place.h"
#include "debug/source/expressions/expression.h"
#include "dwarf/debug_info.h"
#include "tools/failures.h"
#include "tools/places.h"
#include "json/address.h"

#include <stdlib.h>
#include <string.h>

static const char *const keys[] = {
    [BREAK_ADDRESS] = "address",   [BREAK_WRITE] = "write", [BREAK_READ] = "read",
    [BREAK_REGISTER] = "register", [BREAK_BEAM] = "line",
};

static bool read_register(breakpoint *point, pf_machine *machine, const char *name,
                          rpc_error *error) {
    if (place_find_register(machine, name, &point->address, &point->length))
        return true;
    const pf_model *other = pf_model_with_register(name);
    return rpc_fail(error, RPC_INVALID_PARAMS, "the model %s has no chip register %s%s%s",
                    pf_machine_status(machine).model->name, rpc_quote(name).text,
                    other ? "; use the model " : "", other ? other->name : "");
}

static bool read_beam(breakpoint *point, const pf_machine *machine, const json_t *given,
                      rpc_error *error) {
    point->beam = (beam_place){(int)json_integer_value(json_object_get(given, "line")),
                               (int)json_integer_value(json_object_get(given, "column"))};
    debug_failure failure;
    return debugger_check_breakpoint(machine, point, &failure) || failures_pass_on(&failure, error);
}

/* A line such as "game.c:72" has code in each function that it was inlined into. */
static void add_other_copies(breakpoint *point, pf_machine *machine, const char *text) {
    const char *colon = text ? strrchr(text, ':') : NULL;
    char *file = colon ? strndup(text, (size_t)(colon - text)) : NULL;
    source_starts found;
    debug_failure failure;
    if (file && source_find_line(debug_info_of(machine), file,
                                 (uint32_t)strtoul(colon + 1, NULL, 10), &found, &failure))
        for (size_t i = 1; i < found.count; i++)
            point->others[point->other_count++] = found.addresses[i];
    free(file);
}

/* A variable is watched whole, unless the breakpoint has a length. */
static uint32_t length_of(pf_machine *machine, const json_t *place) {
    uint32_t address, size = 0;
    debug_failure failure;
    return address_is_symbol(place) &&
                   expression_locate(debug_info_of(machine), machine, json_string_value(place),
                                     &address, &size, &failure) &&
                   size
               ? size
               : 1;
}

static bool read_place(breakpoint *point, pf_machine *machine, const json_t *given,
                       rpc_error *error) {
    const json_t *place = json_object_get(given, keys[point->kind]);
    const json_t *length = json_object_get(given, "length");
    if (point->kind == BREAK_BEAM)
        return read_beam(point, machine, given, error);
    if (point->kind == BREAK_REGISTER)
        return read_register(point, machine, json_string_value(place), error);
    if (!address_read(place, keys[point->kind], machine, &point->address, error))
        return false;
    if (point->kind == BREAK_ADDRESS)
        add_other_copies(point, machine, json_string_value(place));
    else
        point->length = length ? (uint32_t)json_integer_value(length) : length_of(machine, place);
    return true;
}

static bool check_condition(const breakpoint *point, pf_machine *machine, rpc_error *error) {
    uint32_t address = point->kind == BREAK_ADDRESS ? point->address : EXPRESSION_ANYWHERE;
    debug_failure failure;
    return !point->condition ||
           expression_check(debug_info_of(machine), machine, point->condition, address, &failure) ||
           rpc_fail(error, RPC_INVALID_PARAMS, "the condition %s cannot be used: %s",
                    rpc_quote(point->condition).text, failure.error.message);
}

static bool read_breakpoint(breakpoint *point, pf_machine *machine, const json_t *given,
                            rpc_error *error) {
    *point = (breakpoint){.condition = json_string_value(json_object_get(given, "condition"))};
    for (break_kind kind = BREAK_ADDRESS; kind <= BREAK_BEAM; kind++)
        if (json_object_get(given, keys[kind]))
            point->kind = kind;
    bool has_extra = point->kind == BREAK_WRITE || point->kind == BREAK_READ
                         ? json_object_get(given, "length") != NULL
                         : point->kind == BREAK_BEAM && json_object_get(given, "column");
    if (!json_object_get(given, keys[point->kind]) ||
        json_object_size(given) != 1U + has_extra + (point->condition != NULL))
        return rpc_fail(error, RPC_INVALID_PARAMS,
                        "a breakpoint has one of address, register, write or read (with a length) "
                        "or line (with a column), and may have a condition");
    return read_place(point, machine, given, error) && check_condition(point, machine, error);
}

static const json_t *place_of(const json_t *given) {
    const json_t *place = NULL;
    for (break_kind kind = BREAK_ADDRESS; !place && kind <= BREAK_READ; kind++)
        place = json_object_get(given, keys[kind]);
    return place;
}

bool breakpoints_read(debugger *into, pf_machine *machine, const json_t *given, rpc_error *error) {
    breakpoint points[DEBUGGER_MAX_BREAKPOINTS];
    size_t count = json_array_size(given);
    pf_machine *later = NULL; /* the machine as it will be once the latest name so far is known */
    bool good = true;
    for (size_t i = 0; good && i < count && i < DEBUGGER_MAX_BREAKPOINTS; i++) {
        const json_t *one = json_array_get(given, i), *place = place_of(one);
        bool is_to_come = address_is_symbol(place) && !address_is_known(place, machine);
        if (is_to_come && (!later || !address_is_known(place, later))) {
            pf_machine_destroy(later);
            later = address_look_ahead(place, machine, address_patience(machine));
        }
        /* A condition may name what the same program will bring. */
        pf_machine *reader = later && (is_to_come || !address_is_symbol(place)) ? later : machine;
        good = read_breakpoint(&points[i], reader, one, error);
        if (good && is_to_come && points[i].kind == BREAK_ADDRESS)
            points[i].code = place_await(reader, points[i].address);
    }
    pf_machine_destroy(later);
    debug_failure failure;
    return good && (debugger_set_breakpoints(into, machine, points, count, &failure) ||
                    failures_pass_on(&failure, error));
}

void breakpoints_prepare(debugger *self, pf_machine *machine) {
    for (size_t i = 0; i < self->breakpoint_count; i++) {
        if (self->breakpoints[i].condition) {
            self->map = debug_info_of(machine);
            self->reload = debug_info_of;
            return;
        }
    }
}

json_t *breakpoints_describe_hit(const breakpoint_hit *hit, const pf_machine *machine) {
    json_t *access = hit->by ? json_pack("{sI sI ss so*}", "address", (json_int_t)hit->address,
                                         "value", (json_int_t)hit->value, "by", hit->by, "place",
                                         hit->is_by_cpu ? places_name(machine, hit->pc) : NULL)
                             : NULL;
    const char *problem = hit->condition_error.message;
    return json_pack("{ss sI so* ss*}", "reason", "breakpoint", "breakpoint",
                     (json_int_t)hit->breakpoint, hit->kind == BREAK_READ ? "read" : "write",
                     access, "condition_error", *problem ? problem : NULL);
}
