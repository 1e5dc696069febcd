/* The client's side of POST /rpc. */
#ifndef CLI_POST_H
#define CLI_POST_H

#include "cli/commands.h"
#include "protocol/message.h"

typedef struct {
    const char *url; /* as it was typed */
    bool secure;
    endpoint server;
    char path[1024];
} post_target;

/* Takes the daemon's link, with or without its scheme and "/rpc". Complains on failure. */
bool post_read_url(const char *url, post_target *target);

/* The body of a 200 response, however long that takes. Complains and returns NULL otherwise. */
message *post_send(const post_target *target, message *request);

#endif
