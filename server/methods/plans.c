/* The planners, which need no machine. */
#include "methods/methods.h"

#include "plan/bob.h"
#include "plan/playfield.h"

static int member(const json_t *object, const char *name) {
    return (int)json_integer_value(json_object_get(object, name));
}

bool plans_bob(call *request) {
    const json_t *speed = call_param(request, "speed");
    bob_wish wish = {
        .width = member(request->params, "width"),
        .height = member(request->params, "height"),
        .speed = {member(speed, "left"), member(speed, "right"), member(speed, "up"),
                  member(speed, "down")},
        .double_buffer = call_flag(request, "double_buffer"),
    };
    bob_plan plan;
    if (!plan_bob(&wish, &plan, &request->error))
        return false;
    json_t *margins =
        json_pack("{si si si si}", "left", plan.margins.left, "right", plan.margins.right, "top",
                  plan.margins.top, "bottom", plan.margins.bottom);
    json_t *art = json_pack("{si si}", "width", plan.art_width, "height", plan.art_height);
    json_t *spacing = json_pack("{si si}", "x", plan.spacing_x, "y", plan.spacing_y);
    json_t *blit = json_pack("{si si si}", "width", plan.blit_width, "height", wish.height, "words",
                             plan.blit_words);
    return call_return(request,
                       json_pack("{so so so so si}", "margins", margins, "art", art, "spacing",
                                 spacing, "blit", blit, "slots_per_plane", plan.slots_per_plane));
}

static json_t *describe_playfield(const playfield_wish *wish, const playfield_plan *plan) {
    json_t *view = json_pack("{si si}", "width", plan->view.width, "height", plan->view.height);
    json_t *origin = json_pack("{si si}", "x", plan->view.x, "y", plan->view.y);
    json_t *travel = json_pack("{si si}", "x", wish->width - plan->view.width, "y",
                               wish->height - plan->view.height);
    return json_pack("{si sI si si si si si si si sI sI so? so so so si si}", "modulo",
                     plan->modulo, "chip_bytes", (json_int_t)plan->chip_bytes, "ddfstrt",
                     plan->ddfstrt, "ddfstop", plan->ddfstop, "diwstrt", plan->diwstrt, "diwstop",
                     plan->diwstop, "row_bytes", plan->row_bytes, "line_bytes", plan->line_bytes,
                     "fetch_bytes", plan->fetch_bytes, "buffer_bytes",
                     (json_int_t)plan->buffer_bytes, "plane_bytes", (json_int_t)plan->plane_bytes,
                     "chip_kb", plan->chip_kb ? json_integer(plan->chip_kb) : NULL, "view", view,
                     "origin", origin, "travel", travel, "bitplane_slots", plan->bitplane_slots,
                     "fmode", plan->fmode);
}

bool plans_playfield(call *request) {
    playfield_wish wish = {
        .width = member(request->params, "width"),
        .height = member(request->params, "height"),
        .depth = member(request->params, "depth"),
        .visible_width = member(request->params, "visible_width"),
        .visible_height = member(request->params, "visible_height"),
        .aga = call_chose(request, "model", "a1200"),
        .fetch_width = member(request->params, "fetch_width"),
        .scroll = call_flag(request, "scroll"),
        .buffers = member(request->params, "buffers"),
        .mask_planes = member(request->params, "mask_planes"),
    };
    playfield_plan plan;
    return plan_playfield(&wish, &plan, &request->error) &&
           call_return(request, describe_playfield(&wish, &plan));
}
