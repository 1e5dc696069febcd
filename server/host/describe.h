/* The emulators' structs in the protocol's terms. Any thread may use these. */
#ifndef HOST_DESCRIBE_H
#define HOST_DESCRIBE_H

#include "playfield.h"
#include "protocol/picture.h"

#include <jansson.h>

json_t *describe_model(const pf_model *model);
json_t *describe_demo(const pf_demo *demo);
/* A JSON Schema for its parameters. */
json_t *describe_demo_params(const pf_demo *demo);
json_t *describe_settings(const pf_demo *demo, const int32_t *values);
/* The reverse, for one value that has passed the schema. */
int32_t describe_read_setting(const pf_param *param, const json_t *value);

/* The result of stats.get. */
json_t *describe_stats(const pf_machine *machine);

/* The view must have been drawn. */
picture describe_full(const pf_frame *frame, unsigned view);
picture describe_window(const pf_frame *frame, unsigned view);

#endif
