#include "guest/amiga/maze/panel.h"

enum { NO_DOT }; /* as an x, it is inside the outer wall */

typedef struct {
    uint16_t x, y; /* of a tile, in pixels */
} radar_dot;

/* A plane and what it shows, so that only changes are drawn. */
typedef struct {
    uint8_t plane[PANEL_HEIGHT][PANEL_ROW_BYTES];
    char text[PANEL_ROW_BYTES];
    uint16_t score, best, lives;
    const char *status;
    radar_dot dots[ENEMIES + 1];
} panel;

extern const uint8_t panel_font[GLYPHS][GLYPH_HEIGHT];

static panel panels[SCREENS];

const uint8_t *panel_text_plane(uint16_t number) {
    return panels[number].plane[0];
}

static void put_letter(panel *self, uint16_t column, char letter) {
    if (self->text[column] == letter)
        return;
    self->text[column] = letter;
    const uint8_t *glyph = panel_font[letter - FIRST_GLYPH];
    uint8_t *to = &self->plane[TEXT_TOP][column];
#pragma GCC unroll 10
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        to[y * PANEL_ROW_BYTES] = glyph[y];
}

/* Subtraction is quicker than the 68000's divide. The last digit is POINTS_UNIT's zero. */
static void put_score(panel *self, uint16_t column, uint16_t score) {
    static const uint16_t powers[SCORE_DIGITS - 1] = {10000, 1000, 100, 10, 1};
    for (uint16_t i = 0; i < SCORE_DIGITS - 1; i++) {
        char digit = '0';
        for (; score >= powers[i]; score -= powers[i])
            digit++;
        put_letter(self, column++, digit);
    }
    put_letter(self, column, '0');
}

static void draw_text(panel *self) {
    bool is_new = !self->status;
    if (is_new || self->score != game.score)
        put_score(self, SCORE_COLUMN, self->score = game.score);
    if (is_new || self->best != game.best)
        put_score(self, BEST_COLUMN, self->best = game.best);
    if (self->lives != game.lives) {
        self->lives = game.lives;
        for (uint16_t i = 0; i < LIVES; i++)
            put_letter(self, LIVES_COLUMN + i, i < game.lives ? SHIP_GLYPH : ' ');
    }
    const char *status = !game.lives ? "GAME OVER" : game.automatic ? "AUTOPILOT" : "PLAYER  1";
    if (self->status != status) {
        self->status = status;
        for (uint16_t i = 0; i < STATUS_LETTERS; i++)
            put_letter(self, STATUS_COLUMN + i, status[i]);
    }
}

__attribute__((noinline)) static void flip_dot(panel *self, radar_dot dot) {
    if (dot.x == NO_DOT)
        return;
    uint16_t x = RADAR_LEFT + dot.x / TILE, y = RADAR_TOP + dot.y / TILE;
    self->plane[0][(int16_t)(y * PANEL_ROW_BYTES + x / 8)] ^= 0x80 >> x % 8;
}

static inline void move_dot(panel *self, radar_dot *dot, const bob *subject, bool is_shown) {
    uint16_t x = is_shown ? (subject->x + TILE / 2) & -TILE : NO_DOT;
    uint16_t y = (subject->y + TILE / 2) & -TILE;
    if (x == dot->x && y == dot->y)
        return;
    flip_dot(self, *dot);
    *dot = (radar_dot){x, y};
    flip_dot(self, *dot);
}

/* Dots are flipped on and off, so one that stays in its tile costs nothing. The ship's blinks. */
static void draw_radar(panel *self) {
    radar_dot *dot = self->dots;
#pragma GCC unroll 15
    for (const actor *enemy = game.actors; enemy < &game.actors[ENEMIES]; enemy++)
        move_dot(self, dot++, &enemy->bob, enemy->state == ALIVE);
    move_dot(self, dot, &game.actors[SHIP].bob, game.tick & 4);
}

void panel_draw(uint16_t number) {
    panel *self = number ? &panels[1] : &panels[0];
    draw_text(self);
    draw_radar(self);
}
