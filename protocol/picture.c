#include "protocol/picture.h"

#include <inttypes.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { RGB_BYTES = 3, LARGEST_SIDE = 4096 };

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

picture picture_crop(const picture *image, int x, int y, int width, int height) {
    picture part = *image;
    part.x = larger(x, image->x);
    part.y = larger(y, image->y);
    part.width = (smaller(x + width, image->x + image->width / image->scale) - part.x) * part.scale;
    part.height = smaller(y + height, image->y + image->height) - part.y;
    if (part.width <= 0 || part.height <= 0)
        return *image;
    part.pixels = picture_row(image, part.y - image->y) + (part.x - image->x) * image->scale;
    return part;
}

picture_digest picture_hash(const picture *image) {
    XXH3_state_t *state = must_have(XXH3_createState());
    XXH3_64bits_reset(state);
    for (int y = 0; y < image->height; y++)
        XXH3_64bits_update(state, picture_row(image, y), (size_t)image->width * sizeof(uint32_t));

    picture_digest digest;
    snprintf(digest.text, sizeof(digest.text), "%016" PRIx64, XXH3_64bits_digest(state));
    XXH3_freeState(state);
    return digest;
}

message *picture_png(const picture *image) {
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)image->width,
        .height = (png_uint_32)image->height,
        .format = PNG_FORMAT_RGB,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    uint8_t *rgb = must_allocate(PNG_IMAGE_SIZE(png));
    uint8_t *next = rgb;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++, next += RGB_BYTES)
            memcpy(next, &picture_row(image, y)[x], RGB_BYTES);

    message *file = message_new(PNG_IMAGE_PNG_SIZE_MAX(png));
    file->size = file->capacity;
    bool written = png_image_write_to_memory(&png, file->bytes, &file->size, 0, rgb, 0, NULL);
    free(rgb);
    if (written)
        return file;
    message_release(file);
    return NULL;
}

uint32_t *picture_from_png(const message *file, picture *image, rpc_error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    uint32_t *pixels = NULL;
    if (png_image_begin_read_from_memory(&png, file->bytes, file->size) &&
        png.width <= LARGEST_SIDE && png.height <= LARGEST_SIDE) {
        png.format = PNG_FORMAT_RGBA;
        png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        pixels = must_allocate(PNG_IMAGE_SIZE(png));
        *image = (picture){pixels, png.width, (int)png.width, (int)png.height, .scale = 1};
        if (png_image_finish_read(&png, NULL, pixels, 0, NULL))
            return pixels;
    }
    rpc_fail(error, RPC_INVALID_PARAMS, "%s", *png.message ? png.message : "it is too large");
    png_image_free(&png);
    free(pixels);
    return NULL;
}
