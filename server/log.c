#include "log.h"

#include <poll.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { MAX_LINE = 1024 };

static bool is_muted;

void log_mute(void) {
    is_muted = true;
}

void log_line(const char *format, ...) {
    /* A full pipe that nobody reads must not stop the daemon. */
    struct pollfd output = {.fd = STDERR_FILENO, .events = POLLOUT};
    if (is_muted || poll(&output, 1, 0) != 1)
        return;

    char line[MAX_LINE];
    struct tm parts;
    time_t now = time(NULL);
    size_t length = strftime(line, sizeof(line), "%FT%TZ ", gmtime_r(&now, &parts));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof(line) - length, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", line);
}
