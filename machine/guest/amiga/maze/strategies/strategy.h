/*
 * A strategy answers three questions: where the background is kept, where a bob is tested against
 * the walls, and where against another bob. Each borrows from those before it, as in the article.
 */
#ifndef MAZE_STRATEGIES_STRATEGY_H
#define MAZE_STRATEGIES_STRATEGY_H

#include "guest/amiga/maze/bobs.h"
#include "guest/amiga/maze/system.h"

/* One bob's mask is put in a blank plane, those near it are tested, and it is taken out again. */
typedef struct {
    void (*place)(const bob *subject);
    bool (*hits)(const bob *placed, const bob *other);
    void (*remove)(const bob *subject); /* NULL if the next one placed does that */
} bob_tester;

typedef struct {
    int16_t frames_per_picture;
    /* Takes its memory and draws what lasts. */
    void (*load)(screen screens[SCREENS]);
    /* Leaves the tiles at the camera's position in the screen, with no bobs on them. */
    void (*draw_background)(screen *hidden);
    /* Comes before a tick's wall tests. NULL if each prepares for itself. */
    void (*prepare_walls)(void);
    bool (*hits_wall)(const bob *subject);
    const bob_tester *bobs;
} strategy;

extern const strategy planes_strategy, matrix_strategy, matrix_prepared_strategy, rebuild_strategy,
    split_strategy, compromise_strategy, edge_strategy;

/* ---- planes.c ---- */

void planes_take_screens(screen screens[SCREENS]);
void planes_draw_screens(screen screens[SCREENS]);

void planes_load_tile_mask(void);
void planes_prepare_walls(void);

void planes_load_bob_plane(void);
extern const bob_tester planes_bob_tester;

/* ---- matrix.c ---- */

void matrix_load(void);
extern const bob_tester matrix_bob_tester;

/* ---- rebuild.c ---- */

/* A screen just large enough for the view, with a hidden word for bobs to spill into. */
enum {
    SMALL_ROW_BYTES = 2 * (VIEW_COLUMNS + 1),
    SMALL_HEIGHT = VIEW_ROWS * TILE,
    SMALL_SCREEN_BYTES = SMALL_ROW_BYTES * PLANES * SMALL_HEIGHT,
};

void rebuild_load(screen screens[SCREENS]);
void rebuild_draw_view(screen *hidden);

#endif
