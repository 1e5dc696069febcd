/* The viewer's files, built into the program. */
#ifndef WEB_ASSETS_H
#define WEB_ASSETS_H

#include <stdint.h>

typedef struct {
    const char *path, *content_type;
    const uint8_t *start, *end;
} web_asset;

/* Takes a path such as "/viewer.js", or that of a page. NULL if there is no such file. */
const web_asset *web_asset_find(const char *path);

#endif
