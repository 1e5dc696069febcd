#include "host/turn.h"

#include "host/describe.h"
#include "protocol/wav.h"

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

static void run_shown_frame(turn *self, bool is_paced) {
    run_frame(self, self->draw | (is_paced ? broadcast_sound_wanted(self->broadcast) : 0));
    broadcast_encode_sound(self->broadcast, self->number, pf_machine_frame(self->machine));
    /* It comes to rest here, and a machine at rest can show everything. */
    if (pf_machine_status(self->machine).halt_reason && turn_undrawn(self->machine))
        run_frame(self, TURN_DRAW_AT_REST);
}

static bool is_loading(const pf_machine *machine) {
    pf_status status = pf_machine_status(machine);
    return status.drive.loading && !status.halt_reason;
}

static void run_loading(turn *self) {
    uint64_t start = uv_hrtime();
    while (is_loading(self->machine) && !self->call && !pool_slice_is_over(self->pool, start))
        run_frame(self, 0);
    run_shown_frame(self, !is_loading(self->machine));
}

static void record_frame(step *progress, const pf_frame *frame) {
    if (progress->hashes) {
        picture window = describe_window(frame, 0);
        json_array_append_new(progress->hashes, json_string(picture_hash(&window).text));
    }
    if (progress->wav)
        progress->wav = wav_append(progress->wav, frame->sound, frame->sound_count);
}

static void do_work(const turn *self, call *request) {
    if (!request || !request->method->work)
        return;
    request->machine = self->machine;
    request->method->work(request);
    request->machine = NULL;
}

static void run_slice(turn *self) {
    step *progress = &self->step->step;
    uint64_t start = uv_hrtime();
    for (bool yields = false; !yields;) {
        progress->done++;
        bool ends = progress->done == progress->frames || self->frames == TURN_LAST_FRAME;
        yields = ends || self->call || pool_slice_is_over(self->pool, start);
        run_frame(self,
                  progress->draw | (yields ? self->draw : 0) | (ends ? TURN_DRAW_AT_REST : 0));
        record_frame(progress, pf_machine_frame(self->machine));
    }
    if (progress->done == progress->frames)
        do_work(self, self->step);
}

void turn_work(turn *self) {
    uint64_t before = pf_machine_frame(self->machine)->number;
    if (self->frames == TURN_ONE_FRAME)
        run_shown_frame(self, true);
    else if (self->frames == TURN_LOADING)
        run_loading(self);
    else if (self->frames != TURN_NO_FRAMES)
        run_slice(self);

    do_work(self, self->call);
    self->is_new = pf_machine_frame(self->machine)->number != before;
    broadcast_encode(self->broadcast, self->number, self->machine, self->is_new);
}
