/* Who may call: by token, and to keep other sites' pages out, by Origin and by Host. */
#ifndef NET_ACCESS_H
#define NET_ACCESS_H

#include <libwebsockets.h>
#include <stdbool.h>

enum { ACCESS_LONGEST_TOKEN = 1024 };

typedef struct {
    char text[ACCESS_LONGEST_TOKEN + 1]; /* empty for none */
} access_token;

typedef enum { ACCESS_FULL, ACCESS_READ_ONLY, ACCESS_DENIED } access_level;

typedef struct {
    const char **hosts; /* from --allow-host */
    size_t host_count;
    access_token tokens[ACCESS_DENIED]; /* without the first, anyone has full access */
} access_rules;

/* Why the request must get a 403, or NULL. */
const char *access_refusal(const access_rules *rules, struct lws *socket);

/* By its Authorization header or, for a WebSocket, its subprotocols. */
access_level access_level_of(const access_rules *rules, struct lws *socket);

typedef struct {
    char text[sizeof "key." + 2 * (size_t)20];
} access_key;

/* A subprotocol that stands for a token, which may itself be too long or have the wrong signs. */
access_key access_key_of(const char *token);

#endif
