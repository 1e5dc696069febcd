#include "tools/until.h"

#include "tools/places.h"
#include "json/address.h"
#include "json/describe.h"
#include "json/expect.h"

#include <string.h>

static const char *const keys[] = {
    [GOAL_SERIAL] = "serial",
    [GOAL_MEMORY] = "address",
    [GOAL_ADDRESS] = "symbol",
    [GOAL_VERDICT] = "verdict",
};

static json_t *describe_number(const goal_reading *reading) {
    return reading->has_number ? json_integer(reading->number) : json_null();
}

static bool meets_expectation(const void *wanted, const goal_reading *reading) {
    json_t *actual = describe_number(reading);
    bool is_met = expect_is_met(wanted, actual);
    json_decref(actual);
    return is_met;
}

static bool holds_text(const void *wanted, const goal_reading *reading) {
    json_t *actual = describe_serial(reading->serial);
    bool is_held = memmem(json_string_value(actual), json_string_length(actual),
                          json_string_value(wanted), json_string_length(wanted));
    json_decref(actual);
    return is_held;
}

bool until_read(until *self, const json_t *given, rpc_error *error) {
    const json_t *value = json_object_get(given, "value"), *size = json_object_get(given, "size");
    goal read = {
        .since = (uint64_t)json_integer_value(json_object_get(given, "since")),
        .size = size ? (uint8_t)json_integer_value(size) : sizeof(uint16_t),
        .accepts = value ? meets_expectation : holds_text,
        .wanted = value ? value : json_object_get(given, "serial"),
    };
    int kinds = 0;
    for (goal_kind kind = GOAL_SERIAL; kind <= GOAL_VERDICT; kind++) {
        if (json_object_get(given, keys[kind])) {
            read.kind = kind;
            kinds++;
        }
    }
    *self = (until){.goal = read, .given = given};
    if (given && (kinds != 1 || !value != (read.kind != GOAL_MEMORY)))
        return rpc_fail(error, RPC_INVALID_PARAMS,
                        "until takes one of serial, symbol, verdict, or address with value");
    return expect_is_valid(value, error);
}

bool until_place(until *self, pf_machine *machine, rpc_error *error) {
    goal_kind kind = self->goal.kind;
    if (self->is_placed || (kind != GOAL_MEMORY && kind != GOAL_ADDRESS))
        return true;
    self->is_placed = true;
    const json_t *place = json_object_get(self->given, keys[kind]);
    pf_machine *later = address_look_ahead(place, machine, address_patience(machine));
    bool is_read = address_read(place, kind == GOAL_MEMORY ? "until.address" : "until.symbol",
                                later ? later : machine, &self->goal.address, error);
    if (later && is_read)
        self->goal.code = place_await(later, self->goal.address);
    pf_machine_destroy(later);
    return is_read;
}

json_t *until_describe(const until *self, const pf_machine *machine, const goal_reading *reading) {
    pf_status status = pf_machine_status(machine);
    switch (self->goal.kind) {
    case GOAL_SERIAL: return describe_serial(reading->serial);
    case GOAL_MEMORY: return describe_number(reading);
    case GOAL_ADDRESS: return places_name(machine, status.pc);
    case GOAL_VERDICT: return describe_verdict(&status);
    default: return NULL;
    }
}
