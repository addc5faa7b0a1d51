/* Between JavaScript's values and ours. */
#ifndef NODE_VALUES_H
#define NODE_VALUES_H

#define NAPI_VERSION 8
#include <node_api.h>

/* NULL if Node-API failed. */
static inline napi_value number_value(napi_env env, int32_t number) {
  napi_value value = NULL;
  return napi_create_int32(env, number, &value) == napi_ok ? value : NULL;
}

#endif
