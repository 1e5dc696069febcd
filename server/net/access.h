/* Keeps other sites' pages out: by Origin, and by Host against DNS rebinding. */
#ifndef NET_ACCESS_H
#define NET_ACCESS_H

#include <libwebsockets.h>
#include <stdbool.h>

typedef struct {
    const char **hosts; /* from --allow-host */
    size_t host_count;
} access_rules;

/* Why the request must get a 403, or NULL. */
const char *access_refusal(const access_rules *rules, struct lws *socket);

#endif
