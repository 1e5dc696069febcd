#include "model.h"

#include "guest/amiga/maze/art/art.h"

#include <stdio.h>
#include <string.h>

game_state game;
uint8_t autopilot_chart[MAP_ROWS][MAP_COLUMNS / 8];
model_verdicts model_counts;

static maze_art art;

void model_start(void) {
    if (!art.wall_tiles[0][0])
        maze_paint(&art);
    for (int row = 0; row < MAP_ROWS; row++)
        for (int column = 0; column < MAP_COLUMNS; column++)
            autopilot_chart[row][column / 8] |= art.wall_tiles[row][column] << column % 8;
    game = (game_state){0};
    model_counts = (model_verdicts){0};
    game_start();
}

void model_tick(stick joystick, bool autopilot) {
    game_scroll();
    game_steer(joystick, autopilot);
    game_move();
    game_fight();
}

/* At a pixel of the playfield. */
static maze_ink ink_of(const bob *subject, int x, int y) {
    x -= subject->x;
    y -= subject->y;
    return x >= 0 && x < TILE && y >= 0 && y < TILE ? art.shapes[subject->shape][y][x] : INK_NONE;
}

bool collision_with_wall(const bob *subject) {
    for (int y = subject->y; y < subject->y + TILE && y < PLAYFIELD_HEIGHT; y++) {
        for (int x = subject->x; x < subject->x + TILE && x < PLAYFIELD_WIDTH; x++) {
            if (art.walls[y][x] && ink_of(subject, x, y) != INK_NONE) {
                model_counts.wall_hits++;
                return true;
            }
        }
    }
    model_counts.wall_misses++;
    return false;
}

static bool share_a_pixel(const bob *one, const bob *other) {
    int size = one->shape < SHAPE_BULLET ? TILE : BULLET_SIZE;
    if (one->x >= other->x + TILE || other->x >= one->x + size || one->y >= other->y + TILE ||
        other->y >= one->y + size)
        return false;
    for (int y = one->y; y < one->y + TILE; y++) {
        for (int x = one->x; x < one->x + TILE; x++) {
            if (ink_of(one, x, y) != INK_NONE && ink_of(other, x, y) != INK_NONE) {
                model_counts.bob_hits++;
                return true;
            }
        }
    }
    model_counts.bob_near_misses++;
    return false;
}

actor *collision_with_enemy(const bob *subject) {
    for (actor *enemy = game.actors; enemy < &game.actors[ENEMIES]; enemy++)
        if (enemy->state == ALIVE && share_a_pixel(subject, &enemy->bob))
            return enemy;
    return NULL;
}

static void draw_view(const game_state *state, uint16_t picture[][VIEW_WIDTH]) {
    for (int y = 0; y < VIEW_HEIGHT; y++)
        for (int x = 0; x < VIEW_WIDTH; x++)
            picture[y][x] = maze_palette[art.playfield[state->camera_y + y][state->camera_x + x]];
    for (const actor *each = state->actors; each < &state->actors[ACTORS]; each++) {
        for (int i = 0; i < TILE * TILE && each->state != GONE; i++) {
            int x = each->bob.x - state->camera_x + i % TILE;
            int y = each->bob.y - state->camera_y + i / TILE;
            maze_ink ink = art.shapes[each->bob.shape][i / TILE][i % TILE];
            if (ink != INK_NONE && x >= 0 && x < VIEW_WIDTH && y >= 0 && y < VIEW_HEIGHT)
                picture[y][x] = maze_palette[ink];
        }
    }
}

static void draw_text(uint16_t panel[][VIEW_WIDTH], int column, const char *text) {
    for (; *text; text++, column++)
        for (int y = 0; y < GLYPH_HEIGHT; y++)
            for (int x = 0; x < GLYPH_WIDTH; x++)
                if (art.font[*text - FIRST_GLYPH][y][x])
                    panel[TEXT_TOP + y][column * GLYPH_WIDTH + x] = maze_text_colours[y];
}

static void draw_score(uint16_t panel[][VIEW_WIDTH], int column, uint16_t score) {
    char digits[16];
    snprintf(digits, sizeof digits, "%06d", score * 10);
    draw_text(panel, column, digits);
}

/* Two dots in one place put each other out. */
static void draw_dot(uint16_t panel[][VIEW_WIDTH], const bob *subject) {
    int x = RADAR_LEFT + (subject->x + 8) / TILE, y = RADAR_TOP + (subject->y + 8) / TILE;
    int ink = art.backdrop[y][x];
    panel[y][x] = maze_panel_palette[panel[y][x] == maze_panel_palette[ink] ? 4 + ink : ink];
}

static void draw_panel(const game_state *state, uint16_t panel[][VIEW_WIDTH]) {
    for (int y = 0; y < PANEL_HEIGHT; y++)
        for (int x = 0; x < VIEW_WIDTH; x++)
            panel[y][x] = maze_panel_palette[art.backdrop[y][x]];
    draw_score(panel, SCORE_COLUMN, state->score);
    draw_score(panel, BEST_COLUMN, state->best);
    for (int i = 0; i < state->lives; i++)
        draw_text(panel, LIVES_COLUMN + i, "*");
    const char *player = state->automatic ? "AUTOPILOT" : "PLAYER  1";
    draw_text(panel, STATUS_COLUMN, state->lives ? player : "GAME OVER");
    for (int i = 0; i < ENEMIES; i++)
        if (state->actors[i].state == ALIVE)
            draw_dot(panel, &state->actors[i].bob);
    if (state->tick % 8 >= 4)
        draw_dot(panel, &state->actors[SHIP].bob);
}

void model_draw(const game_state *state, uint16_t picture[PICTURE_HEIGHT][VIEW_WIDTH]) {
    draw_view(state, picture);
    memset(picture[VIEW_HEIGHT], 0, PANEL_GAP * sizeof picture[0]);
    draw_panel(state, &picture[VIEW_HEIGHT + PANEL_GAP]);
}
