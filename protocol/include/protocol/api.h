/* The OpenRPC document, and the checks on parameters that follow from it. */
#ifndef PROTOCOL_API_H
#define PROTOCOL_API_H

#include "protocol/rpc_error.h"

typedef struct {
    json_t *document;
    json_t *methods; /* by name: the schema of an object that holds the method's parameters */
} api;

api api_load(void);
void api_free(api *reference);

/* A new object of checked parameters with their defaults, or NULL. `params` may be NULL. */
json_t *api_check_call(const api *reference, const char *method, json_t *params, rpc_error *error);

/* Likewise, in place, for a method's parameters that another takes as its parameter `name`. */
bool api_check_nested(const api *reference, const char *method, json_t *params, const char *name,
                      rpc_error *error);

/* NULL if there is no such method or parameter. */
const json_t *api_param_schema(const api *reference, const char *method, const char *param);

#endif
