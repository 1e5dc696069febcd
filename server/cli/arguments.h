/* A call's parameters, as they are typed on a command line. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "protocol/api.h"

/* Each word is a JSON object or `key=value`. Complains and returns NULL on failure. */
json_t *arguments_read(const api *reference, const char *method, int count, char **words);
/* A file as arguments_read leaves it, for attachments_read. */
json_t *arguments_file(const char *path);

#endif
