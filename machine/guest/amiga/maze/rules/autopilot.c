/*
 * The autopilot has only a joystick, like a player. It shoots at the nearest enemy that it has a
 * line on, and otherwise flies from cell to cell, towards enemies and away from where it has been.
 */
#include "guest/amiga/maze/rules/game.h"

enum {
    RANGE = 120,
    PANIC_RANGE = 36, /* within which it fires without a good line */
    AIM_ERROR = 9,
    PATIENCE = 60,
    FORGOTTEN = 40, /* cells after which a visit no longer counts */
    LURE = 12,      /* what the way to the nearest enemy is worth, in the same unit */
};

typedef struct {
    int16_t x, y; /* from the ship */
    int16_t distance;
} sighting;

static const actor *const ship = &game.actors[SHIP];
static pilot *const self = &game.pilot;

/* For a bob at x, y: the tile under its middle. */
static bool is_wall(int16_t x, int16_t y) {
    uint16_t column = (uint16_t)(x + TILE / 2) / TILE, row = (uint16_t)(y + TILE / 2) / TILE;
    return autopilot_chart[row][column / 8] >> (column % 8) & 1;
}

static bool can_see(uint16_t direction, int16_t distance) {
    int16_t x = ship->bob.x, y = ship->bob.y;
    for (; distance > TILE; distance -= TILE) {
        x += game_step_x[direction] * TILE;
        y += game_step_y[direction] * TILE;
        if (is_wall(x, y))
            return false;
    }
    return true;
}

static sighting find_nearest_enemy(void) {
    sighting nearest = {0, 0, PLAYFIELD_WIDTH};
    for (const actor *enemy = game.actors; enemy < &game.actors[ENEMIES]; enemy++) {
        int16_t x = enemy->bob.x - ship->bob.x, across = game_magnitude(x);
        if (across >= nearest.distance || enemy->state != ALIVE)
            continue;
        int16_t y = enemy->bob.y - ship->bob.y, down = game_magnitude(y);
        if (down < nearest.distance)
            nearest = (sighting){x, y, across > down ? across : down};
    }
    return nearest;
}

static bool is_in_line(const sighting *enemy) {
    int16_t across = game_magnitude(enemy->x), down = game_magnitude(enemy->y);
    return enemy->distance < PANIC_RANGE || across < AIM_ERROR || down < AIM_ERROR ||
           game_magnitude(across - down) < AIM_ERROR;
}

static void choose_next_cell(uint16_t towards_enemy) {
    int16_t x = game_cell_position(self->column), y = game_cell_position(self->row);
    self->visited[self->row][self->column] = ++self->clock;

    uint16_t best = 0, best_worth = 0, chance = game_random();
    for (uint16_t way = 0; way < DIRECTIONS; way++, chance >>= 2) {
        int16_t across = game_step_x[way], down = game_step_y[way];
        if (is_wall(x + across * (CELL / 2), y + down * (CELL / 2)))
            continue;
        uint16_t age = self->clock - self->visited[self->row + down][self->column + across];
        uint16_t worth = (age < FORGOTTEN ? age : FORGOTTEN) + (chance & 3);
        if ((way - towards_enemy + 1U) % DIRECTIONS <= 2)
            worth += LURE;
        if (worth >= best_worth) {
            best = way;
            best_worth = worth;
        }
    }
    self->column += game_step_x[best];
    self->row += game_step_y[best];
    self->patience = PATIENCE;
}

static uint16_t cell_at(int16_t position) {
    return (uint16_t)(position - CELL_INSET + CELL / 2) / CELL;
}

static int16_t way_to(uint16_t cell, int16_t position) {
    int16_t gap = game_cell_position(cell) - position;
    return (int16_t)((gap > 0) - (gap < 0));
}

static uint16_t travel(uint16_t towards_enemy) {
    if (self->patience == 0) {
        self->column = cell_at(ship->bob.x);
        self->row = cell_at(ship->bob.y);
        self->patience = PATIENCE;
    }
    self->patience--;
    if (!way_to(self->column, ship->bob.x) && !way_to(self->row, ship->bob.y))
        choose_next_cell(towards_enemy);
    return game_direction_of(way_to(self->column, ship->bob.x), way_to(self->row, ship->bob.y));
}

stick autopilot_steer(void) {
    if (ship->state != ALIVE)
        return (stick){CENTRED, false};

    sighting enemy = find_nearest_enemy();
    uint16_t bearing = game_direction_of(enemy.x, enemy.y);
    if (enemy.distance < RANGE && is_in_line(&enemy) && can_see(bearing, enemy.distance)) {
        bool holds_off = ship->direction == bearing && enemy.distance < RANGE / 2;
        return (stick){holds_off ? CENTRED : bearing, true};
    }
    uint16_t way = travel(bearing);
    return (stick){way, way == bearing && enemy.distance < RANGE};
}
