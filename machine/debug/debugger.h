/*
 * The debugger: a machine's breakpoints, frames that are run under them, and small steps either
 * way. Every front end uses this one, so it speaks no protocol. Looking never changes the guest.
 */
#ifndef DEBUG_DEBUGGER_H
#define DEBUG_DEBUGGER_H

#include "board/raster.h"
#include "debug/cancel.h"
#include "debug/goal.h"
#include "debug/moment.h"
#include "debug/source/source.h"

enum { DEBUGGER_MAX_BREAKPOINTS = 64 };

typedef enum {
    BREAK_ADDRESS,  /* before the instruction at `address` */
    BREAK_WRITE,    /* after a write to any of `length` bytes of memory from there */
    BREAK_READ,     /* likewise after the CPU reads data there */
    BREAK_REGISTER, /* after a write to a chip's registers */
    BREAK_BEAM,     /* as the beam comes to `beam` */
} break_kind;

typedef struct {
    break_kind kind;
    uint32_t address, length;
    beam_place beam;
    uint32_t others[SOURCE_MAX_ADDRESSES - 1]; /* more instructions, for a line that is inlined */
    size_t other_count;
    awaited_code code;     /* at `address` */
    const char *condition; /* an expression that must hold, or NULL; it stays the caller's */
} breakpoint;

/* A zeroed one has no breakpoints. */
typedef struct {
    breakpoint breakpoints[DEBUGGER_MAX_BREAKPOINTS];
    size_t breakpoint_count;
    uint64_t stopped_at;       /* an instruction that starts at this time does not stop it again */
    const source_map *map;     /* for conditions; the front end keeps it up to date */
    source_map_loader *reload; /* and this within a frame; it may be NULL */
} debugger;

typedef struct {
    size_t breakpoint; /* its index */
    break_kind kind;
    moment at;                /* where it stopped the machine */
    pf_error condition_error; /* empty unless that could not be evaluated */

    /* The access, if it is one. */
    const char *by; /* a processor's name, or for DMA the bus owner's; otherwise NULL */
    uint32_t address, value;
    bool is_by_cpu;
    uint32_t pc; /* of the CPU's instruction */
} breakpoint_hit;

/* ---- Breakpoints ---- */

/* Refuses one that the machine could never meet. */
bool debugger_check_breakpoint(const pf_machine *machine, const breakpoint *point,
                               debug_failure *failure);
/* Replaces all of them, or on failure none. */
bool debugger_set_breakpoints(debugger *self, const pf_machine *machine, const breakpoint *points,
                              size_t count, debug_failure *failure);

/* Runs to the end of the frame, or returns true at a breakpoint. `sought` may be NULL. */
bool debugger_run_frame(debugger *self, pf_machine *machine, goal *sought, unsigned draw,
                        breakpoint_hit *hit);

/*
 * Goes back to the latest earlier hit in the history, or else to the history's start. On failure
 * the machine stays where it is.
 */
bool debugger_run_back(debugger *self, pf_machine *machine, const debug_cancel *cancel,
                       bool *is_hit, breakpoint_hit *hit, debug_failure *failure);

/* Lets the next run start with the instruction at which the machine stands. Steps do so anyway. */
void debugger_rest(debugger *self, const pf_machine *machine);

/* ---- Steps, which draw everything ---- */

/* Why a step has ended elsewhere than it was to. The caller sets the first field and zeroes the
 * rest. */
typedef struct {
    bool heeds_breakpoints;
    bool is_hit;
    breakpoint_hit hit;
    bool is_unfinished; /* it has run for as long as a step may */
    /* If it was then waiting for a call to return: where to, and the top of the stack there. */
    uint32_t return_address, return_sp;
} step_stop;

typedef enum {
    STEP_INSTRUCTION,
    STEP_INTO,    /* likewise, but over any interrupt */
    STEP_OVER,    /* and over all of a call too */
    STEP_PROGRAM, /* to the next instruction that is not the ROM's, which may be this one */
    STEP_BEAM_LINE,
    STEP_FRAME,
} step_unit;

/*
 * A negative count goes back. The search for an earlier instruction can be cancelled. Steps by the
 * beam's lines and by frames pass over breakpoints in any case.
 */
bool debugger_step(debugger *self, pf_machine *machine, step_unit unit, int64_t count,
                   step_stop *stop, const debug_cancel *cancel, debug_failure *failure);
/* To a time within the history, or up to a second ahead. */
bool debugger_go_to(debugger *self, pf_machine *machine, int64_t time, debug_failure *failure);
/* To the end of a frame in the history, or of the one before its first. */
bool debugger_rewind(debugger *self, pf_machine *machine, uint64_t frame, debug_failure *failure);

#endif
