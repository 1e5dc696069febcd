#include "cli/post.h"

#include "protocol/rpc.h"

#include <libwebsockets.h>
#include <string.h>

enum { PIECE_BYTES = 65536, HTTP_PORT = 80, HTTPS_PORT = 443, PATIENCE_SECONDS = 365 * 24 * 3600 };

typedef struct {
    const char *token;
    message *request, *response;
    size_t sent;
    int status;
    bool complete, over;
    char failure[128];
} transfer;

bool post_read_url(const char *url, post_target *target) {
    /* The library would send even loopback calls through it, and knows no no_proxy. */
    unsetenv("http_proxy");
    lws_set_log_level(0, NULL);
    const char *separator = strstr(url, "://");
    const char *authority = separator ? separator + strlen("://") : url;
    target->url = url;
    target->secure = strncmp(url, "https://", strlen("https://")) == 0;
    if (separator && !target->secure && strncmp(url, "http://", strlen("http://")) != 0)
        return complain("--url must start with http:// or https://, not %s", rpc_quote(url).text);
    target->server.port = target->secure ? HTTPS_PORT : HTTP_PORT;

    const char *path = authority + strcspn(authority, "/");
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] == '/')
        length--;
    if (length >= strlen("/rpc") &&
        !strncmp(path + length - strlen("/rpc"), "/rpc", strlen("/rpc")))
        length -= strlen("/rpc");
    snprintf(target->folder, sizeof(target->folder), "%.*s", (int)length, path);
    return options_endpoint("--url", authority, (size_t)(path - authority), &target->server);
}

bool post_read_token(const char *path, post_target *target) {
    target->token_file = path;
    return token_read(path, &target->token);
}

static int add_token(struct lws *socket, const char *token, unsigned char **next,
                     unsigned char *end) {
    char value[sizeof "Bearer " + ACCESS_LONGEST_TOKEN];
    int length = snprintf(value, sizeof(value), "Bearer %s", token);
    return *token && lws_add_http_header_by_token(socket, WSI_TOKEN_HTTP_AUTHORIZATION,
                                                  (unsigned char *)value, length, next, end);
}

static int add_headers(struct lws *socket, const transfer *state, unsigned char **next,
                       size_t room) {
    static const unsigned char type[] = "application/json";
    unsigned char *end = *next + room;
    char length[sizeof "18446744073709551615"];
    int digits = snprintf(length, sizeof(length), "%zu", state->request->size);
    lws_client_http_body_pending(socket, 1);
    lws_callback_on_writable(socket);
    return add_token(socket, state->token, next, end) ||
           lws_add_http_header_by_token(socket, WSI_TOKEN_HTTP_CONTENT_TYPE, type, sizeof(type) - 1,
                                        next, end) ||
           lws_add_http_header_by_token(socket, WSI_TOKEN_HTTP_CONTENT_LENGTH,
                                        (unsigned char *)length, digits, next, end);
}

static int write_piece(struct lws *socket, transfer *state) {
    size_t left = state->request->size - state->sent;
    size_t piece = left < PIECE_BYTES ? left : PIECE_BYTES;
    /* Sent bytes serve as the room that the library may want before a piece. */
    if (piece > 0 &&
        lws_write(socket, state->request->bytes + state->sent, piece, LWS_WRITE_HTTP) < 0)
        return -1;
    state->sent += piece;
    if (left > 0)
        lws_callback_on_writable(socket);
    else
        lws_client_http_body_pending(socket, 0);
    return 0;
}

static int read_piece(struct lws *socket) {
    char buffer[LWS_PRE + PIECE_BYTES];
    char *start = buffer + LWS_PRE;
    int size = PIECE_BYTES;
    return lws_http_client_read(socket, &start, &size) < 0 ? -1 : 0;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    transfer *state = user;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER: return add_headers(socket, state, in, size);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE: return write_piece(socket, state);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP: return read_piece(socket);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        state->status = (int)lws_http_client_http_response(socket);
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        state->response = message_append(state->response, in, size);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        snprintf(state->failure, sizeof(state->failure), "%s", in ? (const char *)in : "");
        break;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP: state->complete = true; break;
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP: break;
    default: return 0;
    }
    state->over = true;
    lws_cancel_service(lws_get_context(socket));
    return 0;
}

static void run_transfer(const post_target *target, transfer *state) {
    static const struct lws_protocols protocols[] = {{.name = "http", .callback = on_event}, {0}};
    struct lws_context *context = lws_create_context(&(struct lws_context_creation_info){
        .options = target->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .fd_limit_per_thread = 8,
        .pt_serv_buf_size = PIECE_BYTES,
        .timeout_secs = PATIENCE_SECONDS,
        .uid = -1,
        .gid = -1,
    });
    if (!context)
        return;
    const endpoint *server = &target->server;
    endpoint_text authority = options_endpoint_text(server);
    char path[sizeof(target->folder) + sizeof "/rpc"];
    snprintf(path, sizeof(path), "%s/rpc", target->folder);
    struct lws *socket = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = context,
        .address = server->name,
        .port = (int)server->port,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (target->secure ? LCCSCF_USE_SSL : 0),
        .alpn = "http/1.1",
        .method = "POST",
        .path = path,
        .host = authority.text,
        .protocol = protocols[0].name,
        .userdata = state,
    });
    while (socket && !state->over && lws_service(context, 0) >= 0)
        ;
    lws_context_destroy(context);
}

static bool check_transfer(const post_target *target, const transfer *state, rpc_error *error) {
    const message *body = state->response;
    if (state->sent == 0)
        return rpc_fail(error, RPC_OK, "cannot reach %s (%s); is `playfield serve` running there?",
                        target->url, state->failure);
    if (!state->complete)
        return rpc_fail(error, RPC_OK, "the connection to %s was lost before the reply came",
                        target->url);
    if (state->status == HTTP_STATUS_OK)
        return true;
    const uint8_t *line_end = memchr(body->bytes, '\n', body->size);
    size_t length = line_end ? (size_t)(line_end - body->bytes) : body->size;
    return rpc_fail(error, RPC_OK, "%s answered with status %d: %.*s", target->url, state->status,
                    (int)length, (const char *)body->bytes);
}

json_t *post_read_reply(const char *url, const message *text, rpc_error *error) {
    json_t *reply = json_loadb((const char *)text->bytes, text->size, JSON_ALLOW_NUL, NULL);
    json_t *result = json_incref(json_object_get(reply, "result"));
    const char *cause = NULL;
    int code = 0;
    if (json_unpack(reply, "{s{si ss}}", "error", "code", &code, "message", &cause) == 0)
        rpc_fail(error, (rpc_code)code, "%s", cause);
    else if (!result)
        rpc_fail(error, RPC_OK, "%s did not answer in JSON-RPC; is it a Playfield daemon?", url);
    json_decref(reply);
    return result;
}

message *post_request(const char *method, json_t *params) {
    json_t *request = must_have(
        json_pack("{ss si ss sO}", "jsonrpc", "2.0", "id", 1, "method", method, "params", params));
    message *text = rpc_encode(request);
    json_decref(request);
    return text;
}

json_t *post_call(const post_target *target, const char *method, json_t *params,
                  post_failure *failure) {
    transfer state = {.token = target->token.text,
                      .request = post_request(method, params),
                      .response = message_new(0)};
    run_transfer(target, &state);

    *failure = (post_failure){.unreachable = state.sent == 0};
    json_t *result = check_transfer(target, &state, &failure->error)
                         ? post_read_reply(target->url, state.response, &failure->error)
                         : NULL;
    message_release(state.request);
    message_release(state.response);
    return result;
}

bool post_complain(const post_failure *failure) {
    const rpc_error *error = &failure->error;
    return error->code ? complain("%s (error %d)", error->message, error->code)
                       : complain("%s", error->message);
}
