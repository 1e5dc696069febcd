/* The outcomes of a run, for a terminal, a CI server and a browser. */
#ifndef SCENARIO_REPORT_H
#define SCENARIO_REPORT_H

#include "scenario/outcome.h"

#include <stdio.h>

typedef void report_writer(FILE *out, const outcome *runs, size_t count);

report_writer report_junit, report_html, report_summary;
void report_outcome(FILE *out, const outcome *run);

#endif
