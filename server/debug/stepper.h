/* Moves a machine by small steps, either way. It draws everything, and ignores breakpoints. */
#ifndef DEBUG_STEPPER_H
#define DEBUG_STEPPER_H

#include "playfield.h"
#include "protocol/rpc_error.h"

/* `unit` is one of debug.step's. A negative count goes back. */
bool stepper_move(pf_machine *machine, const char *unit, int64_t count, rpc_error *error);
/* To the end of a frame in the history, or of the one before its first. */
bool stepper_to_frame(pf_machine *machine, uint64_t number, rpc_error *error);
/* Within the history, or up to a second ahead. */
bool stepper_go_to(pf_machine *machine, int64_t time, rpc_error *error);

#endif
