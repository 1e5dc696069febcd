/* `playfield serve`: the daemon from start to exit. */
#include "cli/commands.h"

#include "log.h"
#include "methods/methods.h"
#include "net/listener.h"

#include <signal.h>
#include <string.h>

enum { DEFAULT_MAX_MACHINES = 256, MOST_MACHINES = 100000, MOST_WORKERS = 1024 };

static const char usage[] =
    "Usage: playfield serve [OPTION]...\n"
    "\n"
    "  --listen HOST:PORT  where to listen (" DEFAULT_ADDRESS "); port 0 picks a free one\n"
    "  --allow-host NAME   also answer requests addressed to this name; may be repeated\n"
    "  --empty             start without a machine for each demo\n"
    "  --workers N         threads that run machines (one for each processor allowed)\n"
    "  --max-machines N    refuse to create more than this (256)\n";

typedef struct {
    endpoint listen;
    access_rules access;
    bool empty, help;
    long workers, max_machines;
} serve_options;

static bool allow_host(serve_options *options, const char *name) {
    if (!*name || strpbrk(name, ":/*, "))
        return complain("--allow-host takes one bare name, such as playfield.example, not %s",
                        rpc_quote(name).text);
    options->access.hosts[options->access.host_count++] = name;
    return true;
}

static bool read_option(serve_options *options, int option) {
    switch (option) {
    case 'l':
        options->listen.port = -1;
        return options_endpoint("--listen", optarg, strlen(optarg), &options->listen);
    case 'a': return allow_host(options, optarg);
    case 'e': return options->empty = true;
    case 'w': return options_number("--workers", optarg, 1, MOST_WORKERS, &options->workers);
    case 'm':
        return options_number("--max-machines", optarg, 1, MOST_MACHINES, &options->max_machines);
    case OPTION_HELP: return options->help = true;
    default: return false;
    }
}

static bool read_options(int count, char **words, serve_options *options) {
    static const struct option known[] = {
        {"listen", required_argument, NULL, 'l'},
        {"allow-host", required_argument, NULL, 'a'},
        {"empty", no_argument, NULL, 'e'},
        {"workers", required_argument, NULL, 'w'},
        {"max-machines", required_argument, NULL, 'm'},
        {"help", no_argument, NULL, OPTION_HELP},
        {0},
    };
    options_endpoint("--listen", DEFAULT_ADDRESS, strlen(DEFAULT_ADDRESS), &options->listen);
    for (int option; (option = options_next(count, words, known)) != OPTION_END;)
        if (!read_option(options, option))
            return false;
    if (optind < count)
        return complain("serve takes only options, not %s", rpc_quote(words[optind]).text);
    /* The link that is printed has to work. */
    options->access.hosts[options->access.host_count++] = options->listen.name;
    return true;
}

static bool start_demos(host *machines) {
    for (size_t i = 0; pf_demo_at(i) && i < machines->config.max_machines; i++) {
        const char *name = pf_demo_at(i)->name;
        pf_error cause;
        pf_machine *machine = pf_machine_create(
            &(pf_config){.demo = name, .history_frames = INSTANCE_HISTORY_FRAMES}, &cause);
        if (!machine)
            return complain("cannot start the demo %s: %s", name, cause.message);
        instance_add(machines, machine, name, (instance_pace){0});
    }
    return true;
}

static void on_signal(uv_signal_t *handle, int number) {
    log_line("stopping on SIG%s", sigabbrev_np(number));
    uv_stop(handle->loop);
}

static bool listen_and_run(listener *server, const serve_options *options) {
    endpoint place = options->listen;
    const char *failure = listener_open(server, place.name, (int)place.port);
    if (failure)
        return complain("cannot listen on %s: %s", options_endpoint_text(&place).text, failure);

    place.port = server->port;
    printf(LISTENING_ON "%s\n", options_endpoint_text(&place).text);
    fflush(stdout);
    if (!options->empty && !start_demos(server->host))
        return false;
    uv_run(server->host->loop, UV_RUN_DEFAULT);
    return true;
}

static bool serve(uv_loop_t *loop, const serve_options *options) {
    host machines;
    host_config config = {(unsigned)options->workers, (size_t)options->max_machines, methods};
    if (!host_start(&machines, loop, &config)) {
        uv_run(loop, UV_RUN_DEFAULT);
        return complain("cannot start %ld worker threads", options->workers);
    }
    enum { SIGNAL_COUNT = 2 };
    static const int numbers[SIGNAL_COUNT] = {SIGTERM, SIGINT};
    uv_signal_t signals[SIGNAL_COUNT];
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        uv_signal_init(loop, &signals[i]);
        uv_signal_start(&signals[i], on_signal, numbers[i]);
    }

    listener server = {.host = &machines, .access = options->access};
    bool served = listen_and_run(&server, options);

    host_stop(&machines);
    listener_close(&server);
    host_free(&machines);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        uv_close((uv_handle_t *)&signals[i], NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    listener_free(&server);
    return served;
}

static int run(int count, char **words) {
    serve_options options = {
        .access.hosts = must_allocate((size_t)count * sizeof(*options.access.hosts)),
        .workers = pool_cpu_quota(),
        .max_machines = DEFAULT_MAX_MACHINES,
    };
    int status = read_options(count, words, &options) ? EXIT_SUCCESS : EXIT_USAGE;
    if (status == EXIT_SUCCESS && options.help) {
        fputs(usage, stdout);
    } else if (status == EXIT_SUCCESS) {
        status = serve(uv_default_loop(), &options) ? EXIT_SUCCESS : EXIT_FAILURE;
        uv_loop_close(uv_default_loop());
    }
    free(options.access.hosts);
    return status;
}

const command serve_command = {"serve", "runs the daemon and its viewer", run};
