#include "guest/amiga/maze/rules/game.h"

#include <stddef.h>

enum {
    SEED = 0x1D6,
    MUZZLE = 4, /* from the middle of the ship; inside its hull, so never in a wall */
    SAFE_DISTANCE = 2 * CELL,
    FURIOUS_SCORE = 500, /* by which every new enemy is a fast one */
    MAX_SCORE = 65000,

    /* In ticks. */
    RELOAD_TIME = 4,
    BULLET_TIME = 40,
    SHIELD_TIME = 100,
    GAME_OVER_TIME = 150,
    LOOK_SHIFT = 2,
    WARP_TIME = WARP_LOOKS << LOOK_SHIFT,
    BLAST_TIME = BLAST_LOOKS << LOOK_SHIFT,
    SPARK_TIME = SPARK_LOOKS << 1,
    REBIRTH_TIME = 30,
    WANDER_TIME = 32,
};

/* Crawlers keep to the four ways, spinners to the diagonals, and hunters turn towards the ship. */
enum { CRAWLER, SPINNER, HUNTER };

const int16_t game_step_x[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};
const int16_t game_step_y[DIRECTIONS] = {-1, -1, 0, 1, 1, 1, 0, -1};

static const uint16_t points[ENEMY_KINDS] = {[CRAWLER] = 1, [SPINNER] = 2, [HUNTER] = 5};

static actor *const ship = &game.actors[SHIP];

uint16_t game_direction_of(int16_t x, int16_t y) {
    int16_t across = game_magnitude(x), down = game_magnitude(y);
    if (down > 2 * across)
        return y < 0 ? 0 : 4;
    if (across > 2 * down)
        return x > 0 ? 2 : 6;
    if (x > 0)
        return y < 0 ? 1 : 3;
    return y < 0 ? 7 : 5;
}

static uint16_t random_below(uint16_t limit) {
    return (uint16_t)((uint32_t)game_random() * limit >> 16);
}

static void enter(actor *self, uint16_t state, uint16_t ticks, uint16_t shape) {
    self->state = state;
    self->timer = ticks;
    self->bob.shape = shape;
}

static void arrive(actor *self) {
    enter(self, ARRIVING, WARP_TIME, SHAPE_WARP);
}

static void explode(actor *self) {
    enter(self, EXPLODING, BLAST_TIME, SHAPE_BLAST);
}

/* Shows the next look of an arrival or an explosion, and returns whether it is over. */
static bool animate(actor *self) {
    if (--self->timer == 0)
        return true;
    if (self->timer % (1 << LOOK_SHIFT) == 0)
        self->bob.shape++;
    return false;
}

typedef struct {
    int16_t x, y;
} step;

static const step steps[][DIRECTIONS] = {
    [SLOW] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}},
    [FAST] = {{0, -2}, {2, -2}, {2, 0}, {2, 2}, {0, 2}, {-2, 2}, {-2, 0}, {-2, -2}},
    [BULLET_PACE] = {{0, -4}, {4, -4}, {4, 0}, {4, 4}, {0, 4}, {-4, 4}, {-4, 0}, {-4, -4}},
};

/* Takes a step unless the hull would then touch a wall. */
static inline bool try_step(actor *self, uint16_t hull, uint16_t direction) {
    const step *by = &steps[self->pace][direction];
    bob moved = {self->bob.x + by->x, self->bob.y + by->y, hull};
    if (collision_with_wall(&moved))
        return false;
    self->bob.x = moved.x;
    self->bob.y = moved.y;
    return true;
}

/* ---- The ship and its bullets ---- */

static void begin_game(void) {
    game.score = 0;
    game.lives = LIVES;
    game.pilot.patience = 0;
    ship->bob.x = game_cell_position(START_COLUMN);
    ship->bob.y = game_cell_position(START_ROW);
    ship->direction = 0;
    ship->pace = FAST;
    arrive(ship);
}

static void fire(void) {
    for (actor *bullet = &game.actors[FIRST_BULLET]; bullet < ship; bullet++) {
        if (bullet->state != GONE)
            continue;
        bullet->direction = ship->direction;
        bullet->pace = BULLET_PACE;
        bullet->bob.x = ship->bob.x + (TILE - BULLET_SIZE) / 2;
        bullet->bob.y = ship->bob.y + (TILE - BULLET_SIZE) / 2;
        bullet->bob.x += game_step_x[ship->direction] * MUZZLE;
        bullet->bob.y += game_step_y[ship->direction] * MUZZLE;
        enter(bullet, ALIVE, BULLET_TIME, SHAPE_BULLET);
        game.reload = RELOAD_TIME;
        return;
    }
}

static void fly_ship(void) {
    uint16_t wanted = game.stick.direction;
    if (wanted != CENTRED) {
        ship->direction = wanted;
        /* The directions to either side slide it along a wall and round a corner. */
        if (!try_step(ship, SHAPE_SHIP_HULL, wanted) &&
            !try_step(ship, SHAPE_SHIP_HULL, (wanted + 1U) % DIRECTIONS))
            try_step(ship, SHAPE_SHIP_HULL, (wanted - 1U) % DIRECTIONS);
    }
    if (game.reload)
        game.reload--;
    if (game.stick.fire && !game.reload)
        fire();
    if (game.shield)
        game.shield--;
    uint16_t look = game.shield & 4 ? SHIP_SHIELDED : game.tick >> 1 & 1;
    ship->bob.shape = SHAPE_SHIP + ship->direction * SHIP_LOOKS + look;
}

static void move_ship(void) {
    switch (ship->state) {
    case ALIVE: fly_ship(); break;
    case ARRIVING:
        if (animate(ship)) {
            ship->state = ALIVE;
            game.shield = SHIELD_TIME;
            fly_ship();
        }
        break;
    case EXPLODING:
        if (!animate(ship))
            break;
        if (game.score > game.best)
            game.best = game.score;
        if (game.lives)
            arrive(ship);
        else
            enter(ship, GONE, GAME_OVER_TIME, SHAPE_SHIP);
        break;
    default:
        if (--ship->timer == 0)
            begin_game();
    }
}

static void move_bullet(actor *self) {
    if (self->state == GONE)
        return;
    if (--self->timer == 0)
        self->state = GONE;
    else if (self->state == EXPLODING)
        self->bob.shape = SHAPE_SPARK + (self->timer <= SPARK_TIME / 2);
    else if (try_step(self, SHAPE_BULLET, self->direction))
        self->bob.shape = SHAPE_BULLET + (self->timer >> 1 & 1);
    else
        enter(self, EXPLODING, SPARK_TIME, SHAPE_SPARK);
}

/* ---- The enemies ---- */

static void turn_enemy(actor *self, bool blocked) {
    uint16_t chance = game_random();
    self->timer = WANDER_TIME + (chance >> 8) % (2U * WANDER_TIME);
    if (self->kind == HUNTER && !blocked) {
        self->direction = game_direction_of(ship->bob.x - self->bob.x, ship->bob.y - self->bob.y);
        return;
    }
    uint16_t turn = self->kind == HUNTER ? 1 : 2;
    if (self->kind == HUNTER)
        self->timer /= 2;
    self->direction = (uint16_t)(self->direction + (chance & 1 ? turn : -turn)) % DIRECTIONS;
}

/* Tries one cell, so that a tick's work is bounded. */
static void place_enemy(actor *self) {
    self->bob.x = game_cell_position(random_below(CELL_COLUMNS));
    self->bob.y = game_cell_position(random_below(CELL_ROWS));
    if (game_magnitude(self->bob.x - ship->bob.x) < SAFE_DISTANCE &&
        game_magnitude(self->bob.y - ship->bob.y) < SAFE_DISTANCE) {
        self->timer = 1;
        return;
    }
    self->direction = (game_random() & 6) + (self->kind == SPINNER);
    self->pace = random_below(FURIOUS_SCORE) < game.score ? FAST : SLOW;
    arrive(self);
}

static void move_enemy(actor *self, uint16_t look) {
    if (self->state == ALIVE) {
        bool blocked = !try_step(self, SHAPE_ENEMY_HULL + self->kind, self->direction);
        if (blocked || --self->timer == 0)
            turn_enemy(self, blocked);
        self->bob.shape = SHAPE_ENEMY + self->kind * ENEMY_LOOKS + look % ENEMY_LOOKS;
    } else if (self->state == GONE) {
        if (--self->timer == 0)
            place_enemy(self);
    } else if (animate(self)) {
        if (self->state == ARRIVING)
            enter(self, ALIVE, WANDER_TIME, SHAPE_ENEMY + self->kind * ENEMY_LOOKS);
        else
            enter(self, GONE, REBIRTH_TIME, SHAPE_ENEMY);
    }
}

/* ---- A tick ---- */

/* The camera never jumps: at a restart it glides back, so `edge` has no whole view to draw. */
static void move_camera(int16_t speed) {
    int16_t x = game_clamp(ship->bob.x - (VIEW_WIDTH - TILE) / 2, 0, PLAYFIELD_WIDTH - VIEW_WIDTH);
    int16_t y =
        game_clamp(ship->bob.y - (VIEW_HEIGHT - TILE) / 2, 0, PLAYFIELD_HEIGHT - VIEW_HEIGHT);
    game.camera_x += game_clamp(x - game.camera_x, -speed, speed);
    game.camera_y += game_clamp(y - game.camera_y, -speed, speed);
}

void game_start(void) {
    game.random = SEED;
    begin_game();
    move_camera(PLAYFIELD_WIDTH);
    for (uint16_t i = 0; i < ENEMIES; i++) {
        game.actors[i].kind = i % ENEMY_KINDS;
        game.actors[i].timer = 1;
    }
}

void game_scroll(void) {
    game.tick++;
    move_camera(CAMERA_SPEED);
}

void game_steer(stick joystick, bool autopilot) {
    game.touched = autopilot && (game.touched || joystick.direction != CENTRED || joystick.fire);
    game.automatic = autopilot && !game.touched;
    if (game.automatic) {
        game.stick = autopilot_steer();
    } else {
        game.stick = joystick;
        game.pilot.patience = 0;
    }
}

void game_move(void) {
    move_ship();
    actor *self = game.actors;
    for (uint16_t look = game.tick >> LOOK_SHIFT; self < &game.actors[ENEMIES]; self++)
        move_enemy(self, look++);
    for (; self < ship; self++)
        move_bullet(self);
}

static void destroy_enemy(actor *enemy) {
    explode(enemy);
    if (game.score < MAX_SCORE)
        game.score += points[enemy->kind];
}

void game_fight(void) {
    for (actor *self = &game.actors[FIRST_BULLET]; self <= ship; self++) {
        actor *enemy = self->state == ALIVE ? collision_with_enemy(&self->bob) : NULL;
        if (!enemy)
            continue;
        destroy_enemy(enemy);
        if (self != ship) {
            self->state = GONE;
        } else if (!game.shield) {
            game.lives--;
            explode(ship);
        }
    }
}
