#include "model.h"

#include <string.h>

enum { WORD_PIXELS = 16, BLIT_WIDTH = BOB_SIZE + WORD_PIXELS };

typedef uint8_t bob_layer[SCREEN_HEIGHT][SCREEN_WIDTH + WORD_PIXELS];

void model_load(model_art *art) {
    landscape_draw(&art->land);
    for (int i = 0; i < BOB_IMAGES; i++)
        shapes_draw(&art->images[i], i);
    formation_list_bobs(art->bobs);
}

point model_bob_position(const model_art *art, int bob, int picture) {
    point at = formation_position(art->bobs[bob].track, picture);
    return (point){at.x + art->bobs[bob].offset.x, at.y + art->bobs[bob].offset.y};
}

static void place_bob(const model_art *art, int bob, int picture, bob_layer layer) {
    point at = model_bob_position(art, bob, picture);
    int step = (picture + art->bobs[bob].phase) / PICTURES_PER_IMAGE;
    const bob_image *image = &art->images[step % BOB_IMAGES];
    for (int y = 0; y < BOB_SIZE; y++) {
        /* Only a bob that does not fit may harm another: it blanks the three words it touches. */
        if (bob >= FORMATION_TRACKS)
            memset(&layer[at.y + y][at.x - at.x % WORD_PIXELS], 0, BLIT_WIDTH);
        for (int x = 0; x < BOB_SIZE; x++)
            if (image->ink[y][x])
                layer[at.y + y][at.x + x] = image->ink[y][x];
    }
}

static int scroll_at(int y, int picture) {
    int band = LANDSCAPE_BANDS - 1;
    while (landscape_bands[band].top > y)
        band--;
    return landscape_bands[band].speed * picture / SUBPIXELS;
}

void model_compose(const model_art *art, int picture, int count, model_picture *out) {
    bob_layer layer = {0};
    for (int bob = 0; bob < count; bob++)
        place_bob(art, bob, picture, layer);

    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        const uint16_t *palette = art->land.palette[y];
        int scroll = scroll_at(y, picture);
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            uint16_t behind = palette[art->land.ink[y][(x + scroll) % LANDSCAPE_WIDTH]];
            int ink = layer[y][x];
            out->colour[MODEL_SCREEN][y][x] = ink ? shapes_palette[ink] : behind;
            out->colour[MODEL_BOBS][y][x] = ink ? shapes_palette[ink] : palette[0];
            out->colour[MODEL_LANDSCAPE][y][x] = behind;
        }
    }
}
