/*
 * Copy-mode bobs, after Jeroen Knoester's "Dual Playfield Fast Bobs". A bob that carries a blank
 * margin erases its own last picture, but it also erases whatever else its blit covers.
 */
#ifndef PLAN_BOB_H
#define PLAN_BOB_H

#include "protocol/rpc_error.h"

typedef struct {
    int width, height; /* with the margins */
    struct {
        int left, right, up, down;
    } speed;
    bool double_buffer;
} bob_wish;

typedef struct {
    struct {
        int left, right, top, bottom;
    } margins;
    int art_width, art_height;
    int spacing_x, spacing_y;
    int blit_width, blit_words; /* with the word for shifting */
    int slots_per_plane;
} bob_plan;

/* The wish is within the ranges that protocol/openrpc.json gives. */
bool plan_bob(const bob_wish *wish, bob_plan *plan, rpc_error *error);

#endif
