/* `playfield call`: one call to a running daemon. */
#include "cli/commands.h"

#include "cli/arguments.h"
#include "cli/post.h"
#include "protocol/rpc.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: playfield call METHOD [JSON | KEY=VALUE]... [--url URL]\n"
    "\n"
    "Calls the daemon at URL (http://" DEFAULT_ADDRESS ") and prints the result as JSON.\n"
    "\n"
    "  playfield call machine.create demo=fast-bobs params.count=60 name=mine\n"
    "  playfield call machine.create model=a500 rom=my.rom\n"
    "  playfield call machine.step '{\"machine\": \"mine\", \"frames\": 50}'\n"
    "\n"
    "Methods:\n";

static void print_usage(const api *reference) {
    fputs(usage, stdout);
    const json_t *methods = json_object_get(reference->document, "methods");
    for (size_t i = 0; i < json_array_size(methods); i++) {
        const json_t *method = json_array_get(methods, i);
        printf("  %-19s %s\n", json_string_value(json_object_get(method, "name")),
               json_string_value(json_object_get(method, "summary")));
    }
}

static bool print_reply(const post_target *target, const message *text) {
    json_t *reply = json_loadb((const char *)text->bytes, text->size, JSON_ALLOW_NUL, NULL);
    const json_t *result = json_object_get(reply, "result");
    const char *cause = NULL;
    int code = 0;
    bool printed = false;
    if (result) {
        json_dumpf(result, stdout, JSON_INDENT(2) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        putchar('\n');
        printed = (fflush(stdout) == 0 && !ferror(stdout)) ||
                  complain("cannot write the result: %s", strerror(errno));
    } else if (json_unpack(reply, "{s{si ss}}", "error", "code", &code, "message", &cause) == 0) {
        complain("%s (error %d)", cause, code);
    } else {
        complain("%s did not answer in JSON-RPC; is it a Playfield daemon?", target->url);
    }
    json_decref(reply);
    return printed;
}

static int send_call(const post_target *target, const char *method, json_t *params) {
    json_t *request =
        json_pack("{ss si ss so}", "jsonrpc", "2.0", "id", 1, "method", method, "params", params);
    if (!request) {
        complain("the method's name is not UTF-8");
        return EXIT_USAGE;
    }
    message *text = rpc_encode(request);
    message *reply = post_send(target, text);
    bool succeeded = reply && print_reply(target, reply);
    message_release(reply);
    message_release(text);
    json_decref(request);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int read_and_call(const api *reference, int count, char **words) {
    static const struct option known[] = {
        {"url", required_argument, NULL, 'u'},
        {"help", no_argument, NULL, OPTION_HELP},
        {0},
    };
    const char *url = "http://" DEFAULT_ADDRESS;
    for (int option; (option = options_next(count, words, known)) != OPTION_END; url = optarg) {
        if (option == OPTION_HELP)
            print_usage(reference);
        if (option != 'u')
            return option == OPTION_HELP ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (optind == count) {
        complain("call needs a method; `playfield call --help` lists them");
        return EXIT_USAGE;
    }
    post_target target;
    if (!post_read_url(url, &target))
        return EXIT_USAGE;
    const char *method = words[optind];
    json_t *params = arguments_read(reference, method, count - optind - 1, words + optind + 1);
    return params ? send_call(&target, method, params) : EXIT_USAGE;
}

static int run(int count, char **words) {
    api reference = api_load();
    int status = read_and_call(&reference, count, words);
    api_free(&reference);
    return status;
}

const command call_command = {"call", "calls one method of a running daemon", run};
