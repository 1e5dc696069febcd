#ifndef SERVER_LOG_H
#define SERVER_LOG_H

/* A time-stamped line on standard error. Pass users' text through rpc_quote. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For a command whose machines are its own business. Call it before any thread starts. */
void log_mute(void);

#endif
