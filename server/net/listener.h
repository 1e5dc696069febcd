/* The listening socket, and libwebsockets on the host's loop. */
#ifndef NET_LISTENER_H
#define NET_LISTENER_H

#include "host/host.h"
#include "net/access.h"

typedef struct websocket websocket;

typedef struct {
    host *host;
    access_rules access;
    struct lws_context *context;
    int port;
    int descriptor_limit;

    LIST_HEAD(, websocket) websockets;
    size_t websocket_count;
    size_t unanswered; /* HTTP calls */
} listener;

/* Returns NULL, or why it cannot listen. Either way, listener_close and listener_free follow. */
const char *listener_open(listener *self, const char *name, int port);
/* Runs the loop for a moment to send last replies and close frames, then drops the connections. */
void listener_close(listener *self);
/* Once the loop has drained. */
void listener_free(listener *self);

static inline listener *listener_of(struct lws *socket) {
    return lws_context_user(lws_get_context(socket));
}

#endif
