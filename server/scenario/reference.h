/* Reference pictures, and pictures of how two differ. All PNG files here are in base64. */
#ifndef SCENARIO_REFERENCE_H
#define SCENARIO_REFERENCE_H

#include "protocol/rpc_error.h"

typedef struct {
    int widths[2], heights[2];
    long pixels; /* that differ, counting any that only one has */
    int x, y;    /* of the first */
    json_t *png; /* them in red over the second picture, dimmed */
} difference;

bool reference_compare(const json_t *first, const json_t *second, difference *found,
                       rpc_error *error);

json_t *reference_read(const char *path, rpc_error *error);
/* Makes the folders that it needs. It writes any file, not only a picture. */
bool reference_write(const char *path, const json_t *base64, rpc_error *error);

#endif
