/*
 * The maze without an Amiga. The game's rules are compiled for the host, where their collisions are
 * answered, and their picture drawn, a pixel at a time from the painted art: no tiles, no planes.
 */
#ifndef DEMOS_MAZE_MODEL_H
#define DEMOS_MAZE_MODEL_H

#include "guest/amiga/maze/rules/game.h"

enum { PICTURE_HEIGHT = VIEW_HEIGHT + PANEL_GAP + PANEL_HEIGHT };

typedef struct {
    int wall_hits, wall_misses;
    int bob_hits, bob_near_misses; /* near: their boxes overlap */
} model_verdicts;

extern model_verdicts model_counts;

/* Starts `game` afresh. */
void model_start(void);
void model_tick(stick joystick, bool autopilot);

/* Colours are $RGB. */
void model_draw(const game_state *state, uint16_t picture[PICTURE_HEIGHT][VIEW_WIDTH]);

#endif
