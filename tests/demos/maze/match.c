#include "match.h"

#include "support/random.h"

#include <string.h>

enum { GAME_WORDS = sizeof(game_state) / 2, LONGEST_LOAD = 40 };

match match_start(int variant, pf_core core) {
    bool prepared = variant == PREPARED;
    pf_setting settings[] = {{"strategy", prepared ? STRATEGY_MATRIX : variant},
                             {"prepared_matrices", prepared}};
    pf_config config = {.demo = "maze",
                        .core = core,
                        .memory = {.chip_kb = prepared ? 1024 : 512},
                        .settings = settings,
                        .setting_count = 2};
    pf_error error;
    match self = {.machine = pf_machine_create(&config, &error),
                  .joystick = {CENTRED, false},
                  .autopilot = true};
    if (!self.machine)
        fail_msg("%s", error.message);
    self.frame = pf_machine_frame(self.machine);
    model_start();
    match_tick(&self);
    return self;
}

void match_end(match *self) {
    pf_machine_destroy(self->machine);
}

static void apply(match *self, pf_event event) {
    pf_error error;
    if (!pf_machine_apply(self->machine, &event, &error))
        fail_msg("%s", error.message);
}

void match_set(match *self, const char *parameter, int32_t value) {
    pf_setting setting = {parameter, value};
    apply(self, (pf_event){.kind = PF_EVENT_SETTINGS, .settings = {&setting, 1}});
    if (strcmp(parameter, "autopilot") == 0)
        self->autopilot = value;
}

void match_hold(match *self, stick joystick) {
    static const pf_joystick switches[DIRECTIONS + 1] = {
        {.up = true},    {.up = true, .right = true},
        {.right = true}, {.down = true, .right = true},
        {.down = true},  {.down = true, .left = true},
        {.left = true},  {.up = true, .left = true},
    };
    pf_event event = {.kind = PF_EVENT_JOYSTICK, .joystick = switches[joystick.direction]};
    event.joystick.fire = joystick.fire;
    apply(self, event);
    self->joystick = joystick;
}

static void check_picture(const match *self) {
    static uint16_t expected[PICTURE_HEIGHT][VIEW_WIDTH];
    const pf_frame *frame = self->frame;
    assert_int_equal(frame->window.width, 320);
    assert_int_equal(frame->window.height, PICTURE_HEIGHT);
    model_draw(&self->finished, expected);

    const uint32_t *row = frame->pixels[0] + (frame->window.x - frame->full.x) +
                          (frame->window.y - frame->full.y) * frame->stride;
    for (int y = 0; y < PICTURE_HEIGHT; y++, row += frame->stride) {
        for (int x = 0; x < VIEW_WIDTH; x++) {
            unsigned colour = expected[y][x];
            const uint8_t *rgb = (const uint8_t *)&row[x];
            if (rgb[0] != (colour >> 8) * 17 || rgb[1] != (colour >> 4 & 15) * 17 ||
                rgb[2] != (colour & 15) * 17)
                fail_msg("tick %d at %d, %d: %02X%02X%02X, not %03X", self->finished.tick, x, y,
                         rgb[0], rgb[1], rgb[2], colour);
        }
    }
}

static void check_state(const match *self) {
    uint8_t bytes[sizeof game];
    uint16_t expected[GAME_WORDS];
    memcpy(expected, &game, sizeof game);
    assert_true(pf_machine_read(self->machine, GAME_ADDRESS, bytes, sizeof bytes, NULL));
    for (int i = 0; i < GAME_WORDS; i++) {
        int word = bytes[2 * i] << 8 | bytes[2 * i + 1];
        if (word != expected[i])
            fail_msg("tick %d: the game's word at offset %d is %d, not %d", game.tick, 2 * i, word,
                     expected[i]);
    }
    assert_int_equal(match_reading(self, "tick"), self->frame->updates);
    assert_int_equal(match_reading(self, "score"), game.score * 10);
    assert_int_equal(match_reading(self, "lives"), game.lives);
}

void match_tick(match *self) {
    uint64_t updates = self->frame->updates;
    for (int frames = 0; self->frame->updates == updates; frames++) {
        assert_true(frames < LONGEST_LOAD);
        pf_machine_run_frame(self->machine, self->checks_pictures ? PF_DRAW_SCREEN : 0);
        self->frame = pf_machine_frame(self->machine);
        if (self->checks_pictures)
            check_picture(self);
    }
    model_tick(self->joystick, self->autopilot);
    check_state(self);
    self->finished = game;
}

void match_play(match *self, int ticks) {
    for (int i = 0; i < ticks; i++)
        match_tick(self);
}

int32_t match_reading(const match *self, const char *name) {
    const pf_demo *demo = pf_machine_status(self->machine).demo;
    for (size_t i = 0; i < demo->reading_count; i++)
        if (strcmp(demo->readings[i].name, name) == 0)
            return self->frame->readings[i];
    fail_msg("the demo has no reading %s", name);
    return 0;
}

void match_impose(match *self) {
    uint16_t words[GAME_WORDS];
    uint8_t bytes[sizeof game];
    memcpy(words, &game, sizeof game);
    for (int i = 0; i < GAME_WORDS; i++) {
        bytes[2 * i] = words[i] >> 8;
        bytes[2 * i + 1] = (uint8_t)words[i];
    }
    apply(self, (pf_event){.kind = PF_EVENT_POKE, .poke = {GAME_ADDRESS, {bytes, sizeof bytes}}});
}

static int near(int middle, int reach, uint64_t *seed) {
    return middle - reach + (int)random_below(seed, 2 * reach + 1);
}

static bool is_on_floor(const bob *hull) {
    model_verdicts counts = model_counts;
    bool clear = hull->x > 0 && hull->x < PLAYFIELD_WIDTH - TILE && hull->y > 0 &&
                 hull->y < PLAYFIELD_HEIGHT - TILE && !collision_with_wall(hull);
    model_counts = counts;
    return clear;
}

void match_put_actor(int index, int x, int y, int reach, uint64_t *seed) {
    actor *self = &game.actors[index];
    self->bob.shape = index == SHIP     ? SHAPE_SHIP_HULL
                      : index < ENEMIES ? SHAPE_ENEMY_HULL + self->kind
                                        : SHAPE_BULLET;
    do {
        self->bob.x = near(x, reach, seed);
        self->bob.y = near(y, reach, seed);
    } while (!is_on_floor(&self->bob));
    self->state = ALIVE;
    self->timer = 30;
    self->direction = random_below(seed, DIRECTIONS);
    self->pace = index < ENEMIES || index == SHIP ? FAST : BULLET_PACE;
}

static int clamp(int value, int most) {
    return value < 0 ? 0 : value > most ? most : value;
}

void match_scatter(match *self, int reach, uint64_t *seed) {
    const bob *ship = &game.actors[SHIP].bob;
    match_put_actor(SHIP, PLAYFIELD_WIDTH / 2, PLAYFIELD_HEIGHT / 2, PLAYFIELD_WIDTH / 2, seed);
    for (int i = 0; i < SHIP; i++)
        match_put_actor(i, ship->x, ship->y, reach, seed);
    game.camera_x =
        clamp(near(ship->x - VIEW_WIDTH / 2, VIEW_WIDTH / 2, seed), PLAYFIELD_WIDTH - VIEW_WIDTH);
    game.camera_y = clamp(near(ship->y - VIEW_HEIGHT / 2, VIEW_HEIGHT / 2, seed),
                          PLAYFIELD_HEIGHT - VIEW_HEIGHT);
    game.lives = LIVES;
    game.pilot.patience = 0;
    match_impose(self);
}
