/* JSON-RPC messages, in and out. */
#include "check.h"
#include "protocol/rpc.h"

#include <stdlib.h>

static json_t *parse(const char *text, rpc_error *error) {
    return rpc_parse((const uint8_t *)text, strlen(text), error);
}

static void bad_text_is_explained(void **state) {
    (void)state;
    const struct {
        const char *text, *cause;
        rpc_code code;
    } cases[] = {
        {"", "empty", RPC_PARSE_ERROR},
        {"\xEF\xBB\xBF", "empty", RPC_PARSE_ERROR},
        {"\xFF\xFE{", "UTF-16", RPC_PARSE_ERROR},
        {"{\n\"a\" 1}", "line 2, column 5", RPC_PARSE_ERROR},
        {"{} {}", "end of file", RPC_PARSE_ERROR},
        {"\"\\", "invalid", RPC_PARSE_ERROR},
        {"{\"a\":1,\"a\":1}", "duplicate", RPC_PARSE_ERROR},
        {"[]", "empty", RPC_INVALID_REQUEST},
    };
    for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
        rpc_error error;
        assert_null(parse(cases[i].text, &error));
        assert_error(&error, cases[i].code, cases[i].cause);
    }
}

static void only_values_count_towards_their_limit(void **state) {
    (void)state;
    message *text = message_append(NULL, "[\"\\\"", 4);
    for (size_t i = 0; i < limit_of(LIMIT_VALUES); i++)
        text = message_append(text, "{},", 3);
    text = message_append(text, "\"]", 2);
    rpc_error error;
    json_t *one_string = rpc_parse(text->bytes, text->size, &error);
    assert_int_equal(json_array_size(one_string), 1);
    json_decref(one_string);

    text->bytes[2] = ' ';
    assert_null(rpc_parse(text->bytes, text->size, &error));
    assert_error(&error, RPC_LIMIT, "JSON values");
    message_release(text);
}

static void a_request_is_answered_unless_it_is_a_valid_notification(void **state) {
    (void)state;
    const struct {
        const char *request, *id;
        bool valid;
    } cases[] = {
        {"{'jsonrpc':'2.0','method':'a','id':'x'}", "'x'", true},
        {"{'jsonrpc':'2.0','method':'a','id':null,'params':null}", "null", true},
        {"{'jsonrpc':'2.0','method':'a','params':[]}", NULL, true},
        {"{'jsonrpc':'2.0','method':'a','params':1}", "null", false},
        {"{'jsonrpc':2.0,'method':'a','id':4}", "4", false},
        {"{'jsonrpc':'2.0','method':'a','id':true}", "null", false},
        {"{'jsonrpc':'2.0','id':4}", "4", false},
        {"[]", "null", false},
    };
    for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
        json_t *value = json_of(cases[i].request);
        rpc_request request;
        rpc_error error = {0};
        assert_int_equal(rpc_read_request(value, &request, &error), cases[i].valid);
        assert_int_equal(error.code, cases[i].valid ? RPC_OK : RPC_INVALID_REQUEST);
        if (cases[i].id)
            assert_json(json_incref(request.id), cases[i].id);
        else
            assert_null(request.id);
        json_decref(value);
    }
}

static void replies_survive_encoding(void **state) {
    (void)state;
    json_t *reply = rpc_success(json_null(), json_of("{'a':['é',1.5]}"));
    message *text = rpc_encode(reply);
    assert_in_range(rpc_weigh(reply), text->size, text->size * 4);
    rpc_error error;
    assert_json(rpc_parse(text->bytes, text->size, &error),
                "{'jsonrpc':'2.0','id':null,'result':{'a':['é',1.5]}}");
    message_release(text);
    json_decref(reply);
    assert_json(rpc_notification("a.b", json_object()),
                "{'jsonrpc':'2.0','method':'a.b','params':{}}");
}

static void an_error_is_always_valid_text(void **state) {
    (void)state;
    rpc_error error;
    rpc_fail(&error, RPC_LIMIT, "caf\xE9");
    assert_json(rpc_failure(json_null(), &error),
                "{'jsonrpc':'2.0','id':null,'error':{'code':-32003,'message':'caf?'}}");
    for (size_t i = 0; i < sizeof(error.message); i++)
        rpc_append(&error, "é");
    json_t *cut = rpc_error_json(&error);
    assert_int_equal(json_string_length(json_object_get(cut, "message")),
                     sizeof(error.message) - 1);
    json_decref(cut);
}

static void quoting_escapes_and_cuts_between_characters(void **state) {
    (void)state;
    assert_string_equal(rpc_quote("a\"\n\x1B").text, "\"a\\\"\\n\\u001B\"");
    char text[RPC_QUOTED_BYTES + 2] = "";
    memset(text, '\x01', RPC_QUOTED_BYTES - 1);
    memcpy(text + RPC_QUOTED_BYTES - 1, "é", sizeof "é");
    rpc_quoted quoted = rpc_quote(text);
    assert_int_equal(strlen(quoted.text), (RPC_QUOTED_BYTES - 1) * 6 + strlen("\"...\""));
    assert_non_null(strstr(quoted.text, "\\u0001...\""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_text_is_explained),
        cmocka_unit_test(only_values_count_towards_their_limit),
        cmocka_unit_test(a_request_is_answered_unless_it_is_a_valid_notification),
        cmocka_unit_test(replies_survive_encoding),
        cmocka_unit_test(an_error_is_always_valid_text),
        cmocka_unit_test(quoting_escapes_and_cuts_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
