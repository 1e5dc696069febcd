/* The keys of a scenario, from schema.json, which both checks files and completes them in editors.
 */
#ifndef SCENARIO_FORMAT_H
#define SCENARIO_FORMAT_H

#include "protocol/api.h"

json_t *format_load(void);
/* The schema for editors, which also knows each method's parameters. */
json_t *format_with_methods(const api *reference);

#endif
