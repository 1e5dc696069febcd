#include "guest/amiga/maze/panel.h"

/* A plane and what it shows, so that only changes are drawn. */
typedef struct {
    uint8_t plane[PANEL_HEIGHT][PANEL_ROW_BYTES];
    char text[PANEL_ROW_BYTES];
    uint16_t score, best, lives;
    const char *status;
    uint16_t dot_count;
    uint8_t *dots[ENEMIES + 1];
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

static inline uint8_t *put_dot(panel *self, const bob *subject) {
    static const uint8_t bits[8] = {0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01};
    uint16_t x = (uint16_t)(subject->x + TILE / 2 + RADAR_LEFT * TILE) / TILE;
    uint16_t y = (uint16_t)(subject->y + TILE / 2 + RADAR_TOP * TILE) / TILE;
    uint8_t *byte = self->plane[0] + (int16_t)(y * PANEL_ROW_BYTES + x / 8);
    *byte |= bits[x % 8];
    return byte;
}

/* The ship's dot is the one that blinks. */
static void draw_radar(panel *self) {
    for (uint8_t **old = self->dots, **end = old + self->dot_count; old < end; old++)
        **old = 0;
    uint8_t **dot = self->dots;
    for (const actor *enemy = game.actors; enemy < &game.actors[ENEMIES]; enemy++)
        if (enemy->state == ALIVE)
            *dot++ = put_dot(self, &enemy->bob);
    if (game.tick & 4)
        *dot++ = put_dot(self, &game.actors[SHIP].bob);
    self->dot_count = (uint16_t)(dot - self->dots);
}

void panel_draw(uint16_t number) {
    panel *self = number ? &panels[1] : &panels[0];
    draw_text(self);
    draw_radar(self);
}
