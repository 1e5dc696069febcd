/* Runs the demo through the public header, and compares what it shows with the model. */
#ifndef FAST_BOBS_RUN_H
#define FAST_BOBS_RUN_H

#include "model.h"
#include "playfield.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { BOB_WORDS = 3 * 32 * PLANES /* words across, lines, planes */ };

typedef struct {
    pf_machine *machine;
    const pf_frame *frame;
    bob_settings settings;
    point player;
    int shown; /* the last picture that was finished before the frame */
} demo_run;

/* On a basic A500 or A1200, to suit the art. Returns when the first picture is finished. */
demo_run run_start(bob_settings settings, pf_core core);
void run_apply(demo_run *run, pf_event event);
void run_set(demo_run *run, bob_settings settings);

/* Runs a frame, and returns how many pictures it finished. */
int run_frame(demo_run *run, unsigned draw);
void run_pictures(demo_run *run, int pictures);

uint32_t run_slots(const demo_run *run, const char *owner);
int32_t run_reading(const demo_run *run, const char *name);

/* The picture whose bobs the frame shows. A single buffer shows them a frame before the rest. */
int run_bobs_shown(const demo_run *run);

/* Whether every view that the frame drew is the model's for these settings. */
bool run_shows(const demo_run *run, const bob_settings *settings, pf_error *difference);
void run_assert_shows_model(const demo_run *run);

/* The bobs' playfield alone, as inks. */
unsigned run_bobs_view(const demo_run *run);
void run_get_bobs(const demo_run *run, model_layer *out);

#endif
