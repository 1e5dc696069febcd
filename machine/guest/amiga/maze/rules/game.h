/*
 * The game's rules, which know nothing of the Amiga or of the strategy. A tick is game_scroll,
 * game_steer, game_move and game_fight. The same input by tick always plays the same game.
 */
#ifndef MAZE_RULES_GAME_H
#define MAZE_RULES_GAME_H

#include "guest/amiga/maze/layout.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    ENEMIES = 15,
    BULLETS = 7,
    FIRST_BULLET = ENEMIES, /* actors are drawn in this order */
    SHIP = FIRST_BULLET + BULLETS,
    ACTORS,

    CENTRED = DIRECTIONS,
    CAMERA_SPEED = 4,
    POINTS_UNIT = 10,
};

enum { SLOW, FAST, BULLET_PACE }; /* each twice the last, from a pixel a tick */
enum { GONE, ARRIVING, ALIVE, EXPLODING };

typedef struct {
    int16_t x, y; /* of its top left corner, in the playfield */
    uint16_t shape;
} bob;

typedef struct {
    bob bob;
    uint16_t state;
    uint16_t timer; /* ticks until the state ends, or until a living enemy turns */
    uint16_t direction;
    uint16_t kind, pace;
} actor;

typedef struct {
    uint16_t direction; /* or CENTRED */
    uint16_t fire;
} stick;

typedef struct {
    uint16_t column, row; /* the cell that it is making for */
    uint16_t patience;    /* ticks until it gives that cell up */
    uint16_t clock;       /* cells reached so far */
    uint16_t visited[CELL_ROWS][CELL_COLUMNS];
} pilot;

/* Words only, so that it is easy to read from outside. */
typedef struct {
    uint16_t tick;
    uint16_t random;
    int16_t camera_x, camera_y;
    uint16_t score, best; /* in POINTS_UNITs */
    uint16_t lives;
    uint16_t shield, reload; /* ticks left of each */
    uint16_t touched;        /* the joystick, since the autopilot was switched on */
    uint16_t automatic;
    stick stick;
    actor actors[ACTORS];
    pilot pilot;
} game_state;

extern game_state game;
extern const int16_t game_step_x[DIRECTIONS], game_step_y[DIRECTIONS];

/* `game` must be all zeros. */
void game_start(void);

/* Moves the camera, so the background can be drawn before the rest of the tick is played. */
void game_scroll(void);
void game_steer(stick joystick, bool autopilot);
void game_move(void);
void game_fight(void);

/* The nearest of the eight directions. */
uint16_t game_direction_of(int16_t x, int16_t y);

static inline int16_t game_magnitude(int16_t value) {
    return (int16_t)(value < 0 ? -value : value);
}

static inline int16_t game_clamp(int16_t value, int16_t least, int16_t most) {
    return value < least ? least : value > most ? most : value;
}

static inline int16_t game_cell_position(uint16_t cell) {
    return (int16_t)(cell * CELL + CELL_INSET);
}

static inline uint16_t game_random(void) {
    game.random ^= (uint16_t)(game.random << 7);
    game.random ^= game.random >> 9;
    game.random ^= (uint16_t)(game.random << 8);
    return game.random;
}

/* ---- autopilot.c ---- */

/* Whether each tile has wall in it, a bit each. The autopilot steers by it; nothing collides by it.
 */
extern uint8_t autopilot_chart[MAP_ROWS][MAP_COLUMNS / 8];

stick autopilot_steer(void);

/* ---- The two questions that the rules leave to the blitter ---- */

bool collision_with_wall(const bob *subject);

/* The first living enemy that shares a pixel with the bob, or NULL. */
actor *collision_with_enemy(const bob *subject);

#endif
