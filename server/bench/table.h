/* The benchmark's results, for people. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include <jansson.h>
#include <stdio.h>

void table_print(FILE *out, const json_t *results);

#endif
