#ifndef NET_METRICS_H
#define NET_METRICS_H

#include "net/listener.h"
#include "protocol/message.h"

/* The page /metrics, in Prometheus's text format. */
message *metrics_report(const listener *server);

#endif
