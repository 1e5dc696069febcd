/* What a run of many frames waits for. It is looked at as each frame ends. */
#ifndef DEBUG_GOAL_H
#define DEBUG_GOAL_H

#include "debug/place.h"

typedef enum { GOAL_NONE, GOAL_SERIAL, GOAL_MEMORY, GOAL_ADDRESS, GOAL_VERDICT } goal_kind;

/* What there is now in the place that a goal watches. */
typedef struct {
    pf_bytes serial; /* lasts until the machine runs */
    bool has_number; /* the memory could be read */
    uint32_t number;
} goal_reading;

typedef struct {
    goal_kind kind;
    uint64_t since;   /* the offset from which serial output counts */
    uint32_t address; /* of the number, or that the CPU is to come to */
    uint8_t size;     /* of the number: up to 4 bytes, in the guest's order */
    awaited_code code;

    /* Judges serial output or a number, since each front end has its own way to write a test. */
    bool (*accepts)(const void *wanted, const goal_reading *reading);
    const void *wanted;

    bool is_passed; /* the CPU has come to the address; debugger_run_frame sets it */
} goal;

bool goal_is_reached(const goal *self, pf_machine *machine, goal_reading *reading);

#endif
