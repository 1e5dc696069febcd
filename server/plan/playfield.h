/*
 * An interleaved low-resolution playfield on a PAL Amiga, after Mark's "Game Waffle". Each line
 * holds a row of every plane, so the modulo skips the rest of one row and the other planes' rows.
 */
#ifndef PLAN_PLAYFIELD_H
#define PLAN_PLAYFIELD_H

#include "protocol/rpc_error.h"

#include <stdint.h>

typedef struct {
    int width, height, depth;
    int visible_width, visible_height; /* 0 for the usual window, or all if that is less */
    bool scroll, aga;
    int fetch_width;
    int buffers, mask_planes;
} playfield_wish;

typedef struct {
    int fmode, modulo, ddfstrt, ddfstop, diwstrt, diwstop;
    int row_bytes, line_bytes, fetch_bytes;
    int64_t plane_bytes, buffer_bytes, chip_bytes;
    int chip_kb; /* 0 if no Amiga has enough */
    struct {
        int x, y, width, height;
    } view; /* in DIWSTRT's units */
    int bitplane_slots;
} playfield_plan;

/* The wish is within the ranges that protocol/openrpc.json gives. */
bool plan_playfield(const playfield_wish *wish, playfield_plan *plan, rpc_error *error);

#endif
