#include "net/websocket.h"

#include "protocol/rpc.h"

#include <string.h>

_Static_assert(LWS_PRE <= MESSAGE_HEADROOM, "a frame's header is written before its message");

/* After this much, other sockets have the loop. */
enum { BYTES_AT_A_TIME = 65536 };

static int hang_up(websocket *self, enum lws_close_status status, const char *reason) {
    lws_close_reason(self->socket, status, (unsigned char *)reason, strlen(reason));
    return -1;
}

static void wake(void *context) {
    websocket *self = context;
    if (self->client->overrun)
        lws_set_timeout(self->socket, PENDING_TIMEOUT_USER_OK, 1);
    else if (client_has_output(self->client) || self->throttled != client_is_full(self->client) ||
             listener_of(self->socket)->closing)
        lws_callback_on_writable(self->socket);
}

void websocket_wake_all(listener *server) {
    websocket *each;
    LIST_FOREACH (each, &server->websockets, link)
        wake(each);
}

int websocket_open(websocket *self, struct lws *socket) {
    listener *server = listener_of(socket);
    self->socket = socket;
    self->client = client_open(
        server->host, (client_transport){.is_socket = true, .wake = wake, .context = self});
    LIST_INSERT_HEAD(&server->websockets, self, link);
    server->websocket_count++;
    return 0;
}

static void throttle(websocket *self) {
    if (self->throttled == client_is_full(self->client))
        return;
    self->throttled = !self->throttled;
    lws_rx_flow_control(self->socket, !self->throttled);
}

int websocket_receive(websocket *self, const void *bytes, size_t size) {
    size_t so_far = self->partial ? self->partial->size : 0;
    if (so_far + size > RPC_MAX_BYTES) {
        char reason[64];
        snprintf(reason, sizeof(reason), "the message is over the limit of %d MiB", RPC_MAX_MIB);
        return hang_up(self, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, reason);
    }
    self->partial = message_append(self->partial, bytes, size);
    if (lws_is_final_fragment(self->socket)) {
        client_receive(self->client, self->partial);
        self->partial = NULL;
        throttle(self);
    }
    return 0;
}

int websocket_write(websocket *self) {
    for (size_t written = 0; client_has_output(self->client);) {
        if (written >= BYTES_AT_A_TIME || lws_partial_buffered(self->socket)) {
            lws_callback_on_writable(self->socket);
            break;
        }
        message *next = client_take(self->client);
        int status = lws_write(self->socket, next->bytes, next->size,
                               next->binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
        written += next->size;
        message_release(next);
        if (status < 0)
            return -1;
    }
    throttle(self);

    if (!listener_of(self->socket)->closing || !client_is_idle(self->client) ||
        client_has_output(self->client))
        return 0;
    if (!lws_partial_buffered(self->socket))
        return hang_up(self, LWS_CLOSE_STATUS_GOINGAWAY, "the daemon is shutting down");
    lws_callback_on_writable(self->socket);
    return 0;
}

int websocket_close(websocket *self) {
    if (!self->client)
        return 0;
    client_close(self->client);
    message_release(self->partial);
    LIST_REMOVE(self, link);
    listener_of(self->socket)->websocket_count--;
    *self = (websocket){0};
    return 0;
}
