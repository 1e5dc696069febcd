#include "guest/amiga/maze/panel.h"

enum { NO_DOT }; /* as a tile, it is inside the outer wall */

typedef struct {
    uint32_t tile; /* its x and y in pixels, side by side, so that one comparison does for both */
    int16_t byte;  /* of the plane */
    uint8_t bit;   /* 0 if there is no dot */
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

/* From the right, until the digits that are left are those already shown. */
static void put_score(panel *self, uint16_t column, uint16_t *shown, uint16_t score) {
    uint16_t old = *shown;
    *shown = score;
    for (column += SCORE_DIGITS - 2; score != old; old /= 10, score /= 10)
        put_letter(self, column--, (char)('0' + score % 10));
}

/* The last digit is POINTS_UNIT's, and never changes. */
static void put_zeros(panel *self) {
    for (uint16_t i = 0; i < SCORE_DIGITS; i++) {
        put_letter(self, SCORE_COLUMN + i, '0');
        put_letter(self, BEST_COLUMN + i, '0');
    }
}

static void draw_text(panel *self) {
    if (!self->status)
        put_zeros(self);
    if (self->score != game.score)
        put_score(self, SCORE_COLUMN, &self->score, game.score);
    if (self->best != game.best)
        put_score(self, BEST_COLUMN, &self->best, game.best);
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

static inline uint32_t pair(uint16_t x, uint16_t y) {
    return (uint32_t)x << 16 | y;
}

static inline void move_dot(uint8_t *plane, radar_dot *dot, const bob *subject, bool is_shown) {
    static const uint8_t bits[8] = {0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01};
    uint32_t middle = pair(subject->x, subject->y) + pair(TILE / 2, TILE / 2);
    uint32_t tile = is_shown ? middle & pair(-TILE, -TILE) : NO_DOT;
    if (tile == dot->tile)
        return;
    plane[dot->byte] ^= dot->bit;
    uint16_t x = RADAR_LEFT + (uint16_t)(tile >> 16) / TILE, y = RADAR_TOP + (uint16_t)tile / TILE;
    dot->tile = tile;
    dot->byte = (int16_t)(y * PANEL_ROW_BYTES + x / 8);
    dot->bit = is_shown ? bits[x % 8] : 0;
    plane[dot->byte] ^= dot->bit;
}

/* Dots are flipped on and off, so one that stays in its tile costs nothing. The ship's blinks. */
__attribute__((noinline)) static void draw_radar(panel *self) {
    uint8_t *plane = (uint8_t *)self->plane;
    radar_dot *dot = self->dots;
    for (const actor *enemy = game.actors; enemy < &game.actors[ENEMIES]; enemy++)
        move_dot(plane, dot++, &enemy->bob, enemy->state == ALIVE);
    move_dot(plane, dot, &game.actors[SHIP].bob, game.tick & 4);
}

void panel_draw(uint16_t number) {
    panel *self = number ? &panels[1] : &panels[0];
    draw_text(self);
    draw_radar(self);
}
