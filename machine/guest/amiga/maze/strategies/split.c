/*
 * `split`: `rebuild`, with a frame for each job. The view is built in the first, and the game is
 * played and its bobs drawn in the second. The work is the same and so is the rate, 25 pictures a
 * second: the jerky game of the article. The lines left in the first frame are lost to the game.
 */
#include "guest/amiga/maze/strategies/strategy.h"

static void draw_view_and_wait(screen *hidden) {
    rebuild_draw_view(hidden);
    blitter_wait();
    /* If the view has run into the second frame, waiting would cost a third. */
    if (beam_read_stopwatch() < FRAME_LINES - 2)
        beam_wait_for_frame();
}

const strategy split_strategy = {
    .frames_per_picture = 2,
    .load = rebuild_load,
    .draw_background = draw_view_and_wait,
    .prepare_walls = planes_prepare_walls,
    .hits_wall = blitter_mask_hits,
    .bobs = &planes_bob_tester,
};
