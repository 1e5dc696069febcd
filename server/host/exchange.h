/*
 * One JSON-RPC message on its way to its reply. The calls of a batch run one after another. Large
 * JSON is read and written on libuv's own threads, so that it holds up neither loop nor machines.
 */
#ifndef HOST_EXCHANGE_H
#define HOST_EXCHANGE_H

#include "host/client.h"
#include "protocol/rpc.h"

typedef enum {
    EXCHANGE_NEW,
    EXCHANGE_PARSING,
    EXCHANGE_CALLING,
    EXCHANGE_ENCODING,
    EXCHANGE_DONE,
} exchange_stage;

struct exchange {
    client *client;
    exchange_stage stage;
    size_t cost; /* what it counts for in its client's limits */
    TAILQ_ENTRY(exchange) link;
    uv_work_t aside;

    message *text; /* the request, and later the reply */
    json_t *parsed;
    rpc_error parse_error;

    size_t started; /* requests of the batch */
    json_t *id;     /* of the request that `call` is for */
    call *call;
    json_t *replies;
    size_t weight; /* of the replies */
};

exchange *exchange_new(client *peer, message *text);
/* Does what it can by `deadline`, and returns whether it is done. If not, it wakes its client. */
bool exchange_advance(exchange *self, uint64_t deadline);
void exchange_free(exchange *self);

#endif
