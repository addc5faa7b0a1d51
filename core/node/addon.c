/* The Node-API glue. The addon exports its interface version and, for each backend that this CPU
 * runs, an object of functions that take Uint8Arrays and return a number. */
#define NAPI_VERSION 8
#include <node_api.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#include "base/compiler.h"
#include "operations.h"

enum { INTERFACE_VERSION = 2, MAX_FUNCTIONS = 48 };

static const struct {
  const char *name;
  operation *run;
} operations[] = {
    {"completeKey", complete_key},
    {"checkKey", check_key},
    {"sign", sign},
    {"verify", verify},
    {"openBatch", open_batch},
    {"startVerify", start_verify},
    {"finishVerify", finish_verify},
    {"shake256", shake256},
    {"absorb", absorb},
    {"absorbLast", absorb_last},
    {"resumeNode", resume_node},
};

/* What one exported function does. */
typedef struct {
  operation *run;
  const picnic_backend *backend;
  thread_memory *memory;
  const picnic_lattice_operation *lattice;
} binding;

/* Node loads the addon once for each thread, and each load has one of these. */
typedef struct {
  thread_memory memory;
  binding bindings[PICNIC_MAX_BACKENDS][MAX_FUNCTIONS];
} addon;

static bool read_buffer(napi_env env, napi_value value, buffer *result) {
  napi_typedarray_type type;
  void *data = NULL;
  if (napi_get_typedarray_info(env, value, &type, &result->length, &data, NULL, NULL) != napi_ok) {
    return false;
  }
  result->data = data;
  return type == napi_uint8_array;
}

static int run_call(napi_env env, napi_callback_info info) {
  napi_value values[MAX_ARGUMENTS];
  size_t count = MAX_ARGUMENTS;
  void *data = NULL;
  if (napi_get_cb_info(env, info, &count, values, NULL, &data) != napi_ok ||
      count > MAX_ARGUMENTS) {
    return PICNIC_INVALID_ARGUMENT;
  }
  const binding *target = data;
  call request = {.backend = target->backend,
                  .memory = target->memory,
                  .lattice = target->lattice,
                  .count = count};
  for (size_t i = 0; i < count; i++) {
    if (!read_buffer(env, values[i], &request.arguments[i])) {
      return PICNIC_INVALID_ARGUMENT;
    }
  }
  return target->run(&request);
}

static napi_value handle_call(napi_env env, napi_callback_info info) {
  napi_value result = NULL;
  if (napi_create_int32(env, run_call(env, info), &result) != napi_ok) {
    /* Returning nothing must never be taken for success. */
    napi_throw_error(env, NULL, "The addon could not return its result.");
  }
  return result;
}

static bool export_function(napi_env env, napi_value object, const char *name, binding *target) {
  const napi_property_descriptor method = {.utf8name = name, .method = handle_call, .data = target};
  return napi_define_properties(env, object, 1, &method) == napi_ok;
}

static bool export_backend(napi_env env, napi_value exports, picnic_named_backend backend,
                           binding *bindings, thread_memory *memory) {
  napi_value object;
  if (napi_create_object(env, &object) != napi_ok) {
    return false;
  }
  binding *next = bindings;
  for (size_t i = 0; i < COUNT_OF(operations); i++, next++) {
    *next = (binding){operations[i].run, backend.backend, memory, NULL};
    if (!export_function(env, object, operations[i].name, next)) {
      return false;
    }
  }
  for (size_t i = 0; picnic_lattice_operation_at(i); i++, next++) {
    if (next == bindings + MAX_FUNCTIONS) {
      return false;
    }
    *next = (binding){run_lattice, backend.backend, memory, picnic_lattice_operation_at(i)};
    if (!export_function(env, object, next->lattice->name, next)) {
      return false;
    }
  }
  return napi_set_named_property(env, exports, backend.name, object) == napi_ok;
}

static void release_addon(napi_env env, void *data, void *hint) {
  (void)env;
  (void)hint;
  thread_memory_release(&((addon *)data)->memory);
  free(data);
}

static bool export_number(napi_env env, napi_value exports, const char *name, int32_t number) {
  napi_value value;
  return napi_create_int32(env, number, &value) == napi_ok &&
         napi_set_named_property(env, exports, name, value) == napi_ok;
}

/* If anything fails, the version is missing and the loader passes the addon over. */
NAPI_MODULE_INIT() {
#ifdef __GLIBC__
  /* musl answers to glibc's name. It lacks this function, so it refuses the file, and the loader
   * goes on to musl's own. */
  (void)gnu_get_libc_version();
#endif
  addon *const self = calloc(1, sizeof *self);
  if (!self || napi_set_instance_data(env, self, release_addon, NULL) != napi_ok) {
    free(self);
    return exports;
  }
  picnic_named_backend backends[PICNIC_MAX_BACKENDS];
  const size_t count = picnic_native_backends(backends);
  for (size_t i = 0; i < count; i++) {
    if (!export_backend(env, exports, backends[i], self->bindings[i], &self->memory)) {
      return exports;
    }
  }
#ifdef ADDON_IS_PROVEN
  export_number(env, exports, "isProven", 1);
#endif
  export_number(env, exports, "interfaceVersion", INTERFACE_VERSION);
  return exports;
}
