/* A machine and the model, playing the same game a tick at a time. Only one match runs at once. */
#ifndef DEMOS_MAZE_MATCH_H
#define DEMOS_MAZE_MATCH_H

#include "guest/amiga/maze/interface.h"
#include "model.h"
#include "playfield.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* One more way to run: `matrix` with prepared_matrices, on 1 MiB. */
enum { PREPARED = STRATEGIES, VARIANTS };

typedef struct {
    pf_machine *machine;
    const pf_frame *frame;
    stick joystick;
    bool autopilot;
    bool checks_pictures; /* every frame's, against the last tick that was finished before it */
    game_state finished;
} match;

/* Returns after the first tick. */
match match_start(int variant, pf_core core);
void match_end(match *self);

void match_set(match *self, const char *parameter, int32_t value);
void match_hold(match *self, stick joystick);

/* Runs until a picture is finished, and fails unless the guest's state is then the model's. */
void match_tick(match *self);
void match_play(match *self, int ticks);

int32_t match_reading(const match *self, const char *name);

/* Gives the guest the model's `game`, after a test has changed it. */
void match_impose(match *self);

/* Brings an actor to life at a random place within `reach` of x, y where it touches no wall. */
void match_put_actor(int index, int x, int y, int reach, uint64_t *seed);

/* Imposes a ship and a camera anywhere, with all the others alive within `reach` of the ship. */
void match_scatter(match *self, int reach, uint64_t *seed);

#endif
