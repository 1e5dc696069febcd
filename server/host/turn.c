#include "host/turn.h"

#include "host/describe.h"

unsigned turn_undrawn(const pf_machine *machine) {
    const pf_frame *frame = pf_machine_frame(machine);
    unsigned missing = frame->bus_map || frame->number == 0 ? 0 : PF_DRAW_BUS_MAP;
    size_t views = pf_machine_status(machine).model->view_count;
    for (unsigned view = 0; view < views; view++)
        if (!frame->pixels[view])
            missing |= PF_DRAW_VIEW(view);
    return missing;
}

static void run_frame(turn *self, unsigned draw) {
    pf_machine_run_frame(self->machine, draw);
    self->frames_run++;
    self->ticks_run += pf_machine_frame(self->machine)->total;
}

static void run_paced_frame(turn *self) {
    run_frame(self, self->draw);
    /* It comes to rest here, and a machine at rest can show everything. */
    if (pf_machine_status(self->machine).halt_reason && turn_undrawn(self->machine))
        run_frame(self, PF_DRAW_EVERYTHING);
}

static void run_slice(turn *self) {
    step *progress = self->step;
    uint64_t start = uv_hrtime();
    for (bool yields = false; !yields;) {
        progress->done++;
        bool ends = progress->done == progress->frames || self->frames == TURN_LAST_FRAME;
        yields = ends || self->call || pool_slice_is_over(self->pool, start);
        run_frame(self, ends ? PF_DRAW_EVERYTHING : progress->draw | (yields ? self->draw : 0));
        if (progress->hashes) {
            picture window = describe_window(pf_machine_frame(self->machine), 0);
            json_array_append_new(progress->hashes, json_string(picture_hash(&window).text));
        }
    }
}

void turn_work(turn *self) {
    uint64_t before = pf_machine_frame(self->machine)->number;
    if (self->frames == TURN_ONE_FRAME)
        run_paced_frame(self);
    else if (self->frames != TURN_NO_FRAMES)
        run_slice(self);

    if (self->call && self->call->method->work) {
        self->call->machine = self->machine;
        self->call->method->work(self->call);
        self->call->machine = NULL;
    }
    self->is_new = pf_machine_frame(self->machine)->number != before;
    broadcast_encode(self->broadcast, self->number, self->machine, self->is_new);
}
