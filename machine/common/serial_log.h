/* The most recent bytes that the guest sent out of its serial port. */
#ifndef COMMON_SERIAL_LOG_H
#define COMMON_SERIAL_LOG_H

#include <stdint.h>

typedef struct serial_log serial_log;

void serial_log_append(serial_log *log, uint8_t byte);

#endif
