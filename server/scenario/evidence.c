#include "scenario/evidence.h"

#include "scenario/reference.h"

#include <stdio.h>
#include <sys/param.h>
#include <unistd.h>

enum { SNAPSHOT_HISTORY = 30, MOST_PROFILED = 16, ROUTINES_NAMED = 3, CLIP_FRAMES = 150 };

static const char snapshot_name[] = "machine.snapshot", clip_name[] = "clip.webm";

typedef struct {
    outcome *run;
    daemon_link *link;
    const char *machine;
} collector;

/* What cannot be had is left out. `key` may be NULL. */
static json_t *ask(const collector *self, const char *name, const char *key, json_int_t value) {
    json_t *params = json_pack("{ss}", "machine", self->machine);
    if (key)
        json_object_set_new(params, key, json_integer(value));
    rpc_error unused;
    return link_call(self->link, name, params, &unused);
}

static json_int_t number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "unknown";
}

static void keep_picture(const collector *self, const char *name, json_t *result) {
    if (result)
        json_object_set(self->run->pictures, name, json_object_get(result, "png"));
    json_decref(result);
}

/* Without a reference, the difference is from the frame before. */
static void take_pictures(const collector *self, json_int_t frame) {
    json_t *pictures = self->run->pictures;
    if (!json_object_get(pictures, "picture.png")) {
        keep_picture(self, "picture.png", ask(self, "screen.capture", NULL, 0));
        json_t *before = ask(self, "screen.capture", "frame", frame - 1),
               *now = json_object_get(pictures, "picture.png");
        difference found = {0};
        rpc_error unused;
        if (now &&
            reference_compare(before ? json_object_get(before, "png") : now, now, &found, &unused))
            json_object_set_new(pictures, "difference.png", found.png);
        json_decref(before);
    }
    keep_picture(self, "bus-map.png", ask(self, "bus.capture", NULL, 0));
}

static void say_why_late(const collector *self, json_int_t frame) {
    json_t *found = ask(self, "profile.explain", NULL, 0);
    json_int_t late = number_at(json_object_get(found, "late"), "frame");
    const char *why = text_at(found, "summary");
    if (found)
        json_array_insert_new(self->run->notes, 0,
                              late == frame
                                  ? json_sprintf("why it was late: %s", why)
                                  : json_sprintf("why frame %lld was late: %s", late, why));
    json_decref(found);
}

static void add_to(json_t *sums, const char *field, json_int_t ticks) {
    json_object_set_new(sums, field, json_integer(number_at(sums, field) + ticks));
}

/* By name, so that a function counts once however many call it, or have it inlined. */
static void sum_routines(json_t *routines, const json_t *caller) {
    size_t i;
    const json_t *node;
    json_array_foreach (json_object_get(caller, "children"), i, node) {
        bool is_blit = strcmp(text_at(node, "kind"), "blit") == 0;
        const char *name = text_at(is_blit ? caller : node, "name");
        if (!json_object_get(routines, name))
            json_object_set_new(routines, name, json_object());
        json_t *sums = json_object_get(routines, name);
        add_to(sums, is_blit ? "blits" : "own", number_at(node, "self"));
        add_to(sums, "work", number_at(node, "self") - (is_blit ? 0 : number_at(node, "idle")));
        sum_routines(routines, node);
    }
}

static const char *busiest_of(json_t *routines) {
    const char *name, *busiest = NULL;
    const json_t *sums;
    json_object_foreach (routines, name, sums)
        if (!busiest ||
            number_at(sums, "work") > number_at(json_object_get(routines, busiest), "work"))
            busiest = name;
    return busiest;
}

static void name_busiest_routines(const collector *self, const json_t *tree) {
    const char *unit = text_at(tree, "unit"), *name;
    json_t *routines = json_object();
    sum_routines(routines, json_object_get(tree, "root"));
    for (int i = 0; i < ROUTINES_NAMED && (name = busiest_of(routines)); i++) {
        const json_t *sums = json_object_get(routines, name);
        json_int_t own = number_at(sums, "own"), blits = number_at(sums, "blits");
        json_array_append_new(
            self->run->notes,
            blits ? json_sprintf("routine %s: %lld %ss of its own, and %lld in its blits", name,
                                 own, unit, blits)
                  : json_sprintf("routine %s: %lld %ss", name, own, unit));
        json_object_del(routines, name);
    }
    json_decref(routines);
}

static void name_longest_blit(const collector *self, const json_t *profile) {
    const char *unit = text_at(profile, "unit");
    const json_t *longest = NULL, *blit;
    size_t i;
    json_array_foreach (json_object_get(profile, "blits"), i, blit)
        longest = number_at(blit, "ticks") > number_at(longest, "ticks") ? blit : longest;
    if (longest)
        json_array_append_new(
            self->run->notes,
            json_sprintf("longest blit: %s, %lld words by %lld, %lld %ss, started at %s",
                         text_at(longest, "channels"), number_at(longest, "width"),
                         number_at(longest, "height"), number_at(longest, "ticks"), unit,
                         text_at(json_object_get(longest, "started_by"), "place")));
}

static void write_file(outcome *run, const char *name, const json_t *base64) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", run->folder, name);
    rpc_error error;
    if (reference_write(path, base64, &error))
        json_array_append_new(run->files, json_string_nocheck(path));
    else
        json_array_append_new(run->notes, json_string_nocheck(error.message));
}

void evidence_explain(outcome *run, daemon_link *link, const char *machine) {
    collector self = {run, link, machine};
    json_t *stats = ask(&self, "stats.get", NULL, 0);
    if (number_at(stats, "overruns"))
        say_why_late(&self, number_at(stats, "frame"));
    /* A late picture began at least a frame before the one in which it ended. */
    json_int_t frames = number_at(stats, "frames_per_picture") + 1;
    frames = frames < MOST_PROFILED ? frames : MOST_PROFILED;
    json_t *tree = ask(&self, "profile.tree", "frames", frames);
    json_t *profile = ask(&self, "profile.get", "frames", frames);
    name_busiest_routines(&self, tree);
    name_longest_blit(&self, profile);
    json_decref(tree);
    json_decref(profile);
    json_decref(stats);
}

void evidence_keep(outcome *run, daemon_link *link, const char *machine) {
    collector self = {run, link, machine};
    json_t *stats = ask(&self, "stats.get", NULL, 0), *png;
    take_pictures(&self, number_at(stats, "frame"));
    json_t *snapshot = ask(&self, "snapshot.save", "history_frames", SNAPSHOT_HISTORY);
    const char *name;
    json_object_foreach (run->pictures, name, png)
        write_file(run, name, png);
    if (snapshot)
        write_file(run, snapshot_name, json_object_get(snapshot, "data"));
    json_decref(snapshot);
    json_decref(stats);
}

/* The history replays the input, so the frames come out as they did. */
void evidence_film(outcome *run, daemon_link *link, const char *machine) {
    collector self = {run, link, machine};
    rpc_error unused;
    json_decref(link_call(link, "debug.set_breakpoints",
                          json_pack("{ss s[]}", "machine", machine, "breakpoints"), &unused));
    json_decref(ask(&self, "recorder.disarm", NULL, 0));
    json_t *now = ask(&self, "machine.get", NULL, 0), *past = ask(&self, "history.get", NULL, 0);
    json_int_t last = number_at(now, "frame");
    json_int_t start = MAX(last - CLIP_FRAMES, number_at(past, "first"));
    json_t *rewound = start < last ? ask(&self, "history.rewind", "frame", start) : NULL;
    json_t *film = rewound ? ask(&self, "video.capture", "frames", last - start) : NULL;
    run->clip = json_incref(json_object_get(film, "data"));
    if (run->clip)
        write_file(run, clip_name, run->clip);
    json_decref(film);
    json_decref(rewound);
    json_decref(past);
    json_decref(now);
}

void evidence_clear(const outcome *run) {
    const char *const names[] = {"picture.png", "expected.png", "difference.png",
                                 "bus-map.png", snapshot_name,  clip_name};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", run->folder, names[i]);
        unlink(path);
    }
    rmdir(run->folder);
}
