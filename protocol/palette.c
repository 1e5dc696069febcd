#include "palette.h"

#include <string.h>

static const uint32_t golden_ratio = 0x9E3779B1;

/* The slot that holds the colour, or the empty one where it belongs. */
static unsigned find_slot(const palette *table, uint32_t colour) {
    unsigned slot = colour * golden_ratio >> (32 - PALETTE_SLOT_BITS);
    while (table->slot_colours[slot] != colour && table->slot_colours[slot] != 0)
        slot = (slot + 1) % PALETTE_SLOTS;
    return slot;
}

static void place(palette *table, unsigned index, uint32_t colour) {
    unsigned slot = find_slot(table, colour);
    table->colours[index] = table->slot_colours[slot] = colour;
    table->slot_indexes[slot] = (uint8_t)index;
}

static bool add(palette *table, uint32_t colour) {
    while (table->first_free < PALETTE_SIZE && table->colours[table->first_free] != 0)
        table->first_free++;
    if (table->first_free == PALETTE_SIZE)
        return false;
    place(table, table->first_free, colour);
    return true;
}

static bool translate_pixels(palette *table, const uint32_t *pixels, int count, uint8_t *indexes) {
    for (int x = 0; x < count; x++) {
        unsigned slot = find_slot(table, pixels[x]);
        if (table->slot_colours[slot] == 0 && !add(table, pixels[x]))
            return false;
        indexes[x] = table->slot_indexes[slot];
    }
    return true;
}

/* Most pieces of a row repeat the one above, and so do their indexes. */
static bool translate(palette *table, const picture *image, uint8_t *indexes) {
    enum { PIECE = 8 };
    int width = image->width;
    for (int y = 0; y < image->height; y++, indexes += width) {
        const uint32_t *row = picture_row(image, y);
        int x = 0;
        for (; y > 0 && x + PIECE <= width; x += PIECE)
            if (memcmp(row + x, row + x - image->stride, PIECE * sizeof *row) == 0)
                memcpy(indexes + x, indexes + x - width, PIECE);
            else if (!translate_pixels(table, row + x, PIECE, indexes + x))
                return false;
        if (!translate_pixels(table, row + x, width - x, indexes + x))
            return false;
    }
    return true;
}

static void keep_only(palette *table, const palette *wanted) {
    uint32_t old[PALETTE_SIZE];
    memcpy(old, table->colours, sizeof(old));
    memset(table, 0, sizeof(*table));
    for (unsigned index = 0; index < PALETTE_SIZE; index++)
        if (wanted->slot_colours[find_slot(wanted, old[index])] != 0)
            place(table, index, old[index]);
}

bool palette_index(palette *table, const picture *image, uint8_t *indexes) {
    if (translate(table, image, indexes))
        return true;
    palette in_use = {0};
    if (!translate(&in_use, image, indexes))
        return false;
    keep_only(table, &in_use);
    return translate(table, image, indexes);
}
