#include "host/exchange.h"

#include "host/call.h"

#include <stdlib.h>

enum { LARGE_JSON = 64 << 10 };

exchange *exchange_new(client *peer, message *text) {
    exchange *self = must_allocate(sizeof(*self));
    self->client = peer;
    self->text = text;
    self->cost = sizeof(*self) + text->size;
    self->replies = json_array();
    self->aside.data = self;
    return self;
}

void exchange_free(exchange *self) {
    message_release(self->text);
    json_decref(self->parsed);
    json_decref(self->replies);
    free(self);
}

static void add_reply(exchange *self, json_t *reply) {
    size_t weight = rpc_weigh(reply);
    self->weight += weight;
    self->client->batch_bytes += weight;
    json_array_append_new(self->replies, reply);
}

static void parse(uv_work_t *aside) {
    exchange *self = aside->data;
    self->parsed = rpc_parse(self->text->bytes, self->text->size, &self->parse_error);
    message_release(self->text);
    self->text = NULL;
}

static void after_parse(uv_work_t *aside, int status) {
    (void)status;
    exchange *self = aside->data;
    if (!self->parsed)
        add_reply(self, rpc_failure(json_null(), &self->parse_error));
    self->stage = EXCHANGE_CALLING;
    self->client->holds--;
    client_wake(self->client);
}

static void encode(uv_work_t *aside) {
    exchange *self = aside->data;
    bool is_batch = json_is_array(self->parsed);
    self->text = rpc_encode(is_batch ? self->replies : json_array_get(self->replies, 0));
}

static void after_encode(uv_work_t *aside, int status) {
    (void)status;
    exchange *self = aside->data;
    client_send(self->client, self->text, false);
    client_discount(self->client, self->weight);
    self->stage = EXCHANGE_DONE;
    client_wake(self->client);
}

static void run_sized(exchange *self, size_t size, uv_work_cb work, uv_after_work_cb after) {
    if (size > LARGE_JSON) {
        uv_queue_work(self->client->host->loop, &self->aside, work, after);
    } else {
        work(&self->aside);
        after(&self->aside, 0);
    }
}

/* NULL when there are no more, or nobody is left to want them. */
static json_t *next_request(const exchange *self) {
    if (self->client->closed)
        return NULL;
    if (json_is_array(self->parsed))
        return json_array_get(self->parsed, self->started);
    return self->started == 0 ? self->parsed : NULL;
}

static bool check_room(const exchange *self, rpc_error *error) {
    if (!json_is_array(self->parsed) || self->client->batch_bytes <= limit_of(LIMIT_BATCH_REPLIES))
        return true;
    return rpc_fail(error, RPC_LIMIT, "this call was not made: the batch's replies are over %s",
                    limit_name(LIMIT_BATCH_REPLIES).text);
}

static void start_call(exchange *self, json_t *value) {
    rpc_request request;
    rpc_error error;
    self->started++;
    if (rpc_read_request(value, &request, &error) && check_room(self, &error)) {
        self->id = request.id;
        self->call = call_start(self->client, request.method, request.params);
    } else if (request.id) {
        add_reply(self, rpc_failure(request.id, &error));
    }
}

static void collect_call(exchange *self) {
    call *request = self->call;
    if (self->id && request->error.code)
        add_reply(self, rpc_failure(self->id, &request->error));
    else if (self->id)
        add_reply(self, rpc_success(self->id, request->result ? json_incref(request->result)
                                                              : json_object()));
    call_free(request);
    self->call = NULL;
}

/* Returns whether every call has been made and has ended. */
static bool make_calls(exchange *self, uint64_t deadline) {
    for (;;) {
        if (self->call && !self->call->finished)
            return false;
        if (self->call)
            collect_call(self);
        json_t *value = next_request(self);
        if (!value)
            return true;
        if (self->started > 0 && uv_hrtime() > deadline) {
            client_wake(self->client);
            return false;
        }
        start_call(self, value);
    }
}

static void send_replies(exchange *self) {
    self->client->batch_bytes -= self->weight;
    if (json_array_size(self->replies) == 0 || self->client->closed) {
        self->stage = EXCHANGE_DONE;
        return;
    }
    self->stage = EXCHANGE_ENCODING;
    self->client->backlog += self->weight;
    run_sized(self, self->weight, encode, after_encode);
}

bool exchange_advance(exchange *self, uint64_t deadline) {
    if (self->stage == EXCHANGE_NEW) {
        self->stage = EXCHANGE_PARSING;
        self->client->holds++;
        run_sized(self, self->text->size, parse, after_parse);
    }
    if (self->stage == EXCHANGE_CALLING && make_calls(self, deadline))
        send_replies(self);
    return self->stage == EXCHANGE_DONE;
}
