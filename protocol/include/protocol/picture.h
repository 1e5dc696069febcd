/* Pictures as clients get them: hashed, as PNG, or in a stream. */
#ifndef PROTOCOL_PICTURE_H
#define PROTOCOL_PICTURE_H

#include "protocol/message.h"
#include "protocol/rpc_error.h"

typedef struct {
    const uint32_t *pixels; /* bytes R, G, B, 255 */
    size_t stride;          /* pixels from one row to the next; 0 repeats the first */
    int width, height;
    int x, y;  /* the beam position of the top left pixel */
    int scale; /* pixels per beam unit across */
} picture;

typedef struct {
    char text[17];
} picture_digest;

static inline const uint32_t *picture_row(const picture *image, int y) {
    return image->pixels + (size_t)y * image->stride;
}

/* The part of `image` inside a rectangle in beam units, or all of it if they do not meet. */
picture picture_crop(const picture *image, int x, int y, int width, int height);

/* XXH3-64 of the rows. Users store it, so it can never change. */
picture_digest picture_hash(const picture *image);

/* NULL on failure. */
message *picture_png(const picture *image);
/* The reverse. Returns the pixels for free(), or NULL and libpng's reason. */
uint32_t *picture_from_png(const message *file, picture *image, rpc_error *error);

#endif
