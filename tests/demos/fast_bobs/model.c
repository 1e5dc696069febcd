#include "model.h"

#include <stdlib.h>
#include <string.h>

enum { BLIT_WIDTH = BOB_SIZE + WORD_PIXELS, ART_SIZE = BOB_SIZE - 2 * BOB_MARGIN };

const bob_settings model_defaults = {.count = 42,
                                     .buffering = DOUBLE,
                                     .bltpri = 1,
                                     .speed = 1,
                                     .margin = 2,
                                     .spacing = 30,
                                     .fetch_width = AGA ? 64 : 16};

const model_art *model_get_art(void) {
    static model_art art;
    static bool drawn;
    if (!drawn) {
        landscape_draw(&art.land);
        for (int i = 0; i < BOB_IMAGES; i++)
            shapes_draw(&art.images[i], i);
        drawn = true;
    }
    return &art;
}

static int pull_towards(int from, int to, int pull) {
    return (from * ((1 << FLIGHT_PULL_BITS) - pull) + to * pull) >> FLIGHT_PULL_BITS;
}

point model_bob_position(const bob_settings *settings, int bob, int picture) {
    int step = picture * settings->speed + settings->jumps * (picture / JUMP_PICTURES) * JUMP_STEPS;
    formation_bob described = formation_describe(bob);
    point at = formation_position(described.track, step);
    at.x += described.offset.x;
    at.y += described.offset.y + MIDDLE_ROW * ROW_PITCH +
            (described.row - MIDDLE_ROW) * settings->spacing;

    int in_grid = settings->count < FORMATION_TRACKS ? settings->count : FORMATION_TRACKS;
    int flyer = in_grid > FLYERS ? bob - (in_grid - FLYERS) : bob;
    if (settings->mode != MODE_MIXED || flyer < 0 || bob >= in_grid)
        return at;
    flight_point flight = formation_flight(step + flyer * FLYERS_APART);
    return (point){pull_towards(at.x, flight.towards.x, flight.pull),
                   pull_towards(at.y, flight.towards.y, flight.pull)};
}

static void draw_bob(const bob_image *image, int margin, point at, bool is_copy, model_bobs *out) {
    int left = at.x - at.x % WORD_PIXELS;
    for (int y = at.y; y < at.y + BOB_SIZE; y++) {
        memset(&out->boxes.ink[y][left], 1, BLIT_WIDTH);
        if (is_copy)
            memset(&out->copied.ink[y][left], 0, BLIT_WIDTH);
    }

    int size = BOB_SIZE - 2 * margin, nearest[BOB_SIZE];
    for (int i = 0; i < size; i++)
        nearest[i] = BOB_MARGIN + (2 * i + 1) * ART_SIZE / (2 * size);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            uint8_t ink = image->ink[nearest[y]][nearest[x]];
            if (ink) {
                out->whole.ink[at.y + margin + y][at.x + margin + x] = ink;
                out->copied.ink[at.y + margin + y][at.x + margin + x] = ink;
            }
        }
    }
}

/* The article's spacing. */
static bool too_close(point a, point b, int margin) {
    return abs(a.x - b.x) < BLIT_WIDTH - margin && abs(a.y - b.y) < BOB_SIZE - margin;
}

void model_draw_bobs(const bob_settings *settings, int picture, model_bobs *out) {
    memset(out, 0, sizeof(*out));
    point at[MAX_BOBS];
    bool is_copy[MAX_BOBS];
    for (int bob = 0; bob < settings->count; bob++) {
        at[bob] = model_bob_position(settings, bob, picture);
        is_copy[bob] = settings->mode == MODE_COPY || settings->mode == MODE_MIXED;
        for (int other = 0; other < bob && settings->mode == MODE_MIXED; other++)
            if (is_copy[other] && too_close(at[bob], at[other], settings->margin))
                is_copy[bob] = false;
        out->cookies += !is_copy[bob];
    }

    for (int copies = 1; copies >= 0; copies--) {
        for (int bob = 0; bob < settings->count; bob++) {
            int image = (picture / PICTURES_PER_IMAGE + bob * IMAGES_APART) % BOB_IMAGES;
            if (is_copy[bob] == copies)
                draw_bob(&model_get_art()->images[image], settings->margin, at[bob], copies, out);
        }
    }
}

void model_draw_landscape(const bob_settings *settings, int picture, int y,
                          uint16_t colours[SCREEN_WIDTH]) {
    const landscape *land = &model_get_art()->land;
    int band = LANDSCAPE_BANDS - 1;
    while (landscape_bands[band].top > y)
        band--;
    bool flat = settings->driver == DRIVER_COPPER;
    int scroll = flat ? picture : landscape_bands[band].speed * picture / SUBPIXELS;
    const uint16_t *palette = flat ? landscape_flat_palette : land->palette[y];
    for (int x = 0; x < SCREEN_WIDTH; x++)
        colours[x] = palette[land->ink[y][(x + scroll) % LANDSCAPE_WIDTH]];
}
