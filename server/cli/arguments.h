/* A call's parameters, as they are typed on a command line. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "protocol/api.h"

/*
 * Each word is a JSON object or `key=value`. Files named by `path` are read in. Complains and
 * returns NULL on failure.
 */
json_t *arguments_read(const api *reference, const char *method, int count, char **words);

#endif
