/* Stands in for Node where no build of it starts: on musl, and on glibc 2.17. It has as much of
 * Node-API as the addon uses.
 *
 * It opens the first of its arguments that loads, as the package does, and prints which. Standard
 * input holds a message and then secret keys, each after a byte with its length. For each backend
 * and key, it prints the backend and a signature that the addon has verified. */
#define NAPI_VERSION 8
#include <dlfcn.h>
#include <node_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The functions have the parameters that Node-API gives them, and values live until the end. */
/* NOLINTBEGIN(misc-unused-parameters,clang-analyzer-unix.Malloc) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

enum { MAX_PROPERTIES = 64, MAX_SIGNATURE_BYTES = 1 << 18 };

/* A number, an array of bytes or an object. */
struct napi_value__ {
  int32_t number;
  uint8_t *bytes;
  size_t length;
  napi_property_descriptor properties[MAX_PROPERTIES];
  size_t property_count;
};

struct napi_callback_info__ {
  napi_value *arguments;
  size_t count;
  void *data;
};

static void require(bool holds, const char *what) {
  if (!holds) {
    (void)fprintf(stderr, "Failed: %s\n", what);
    exit(1);
  }
}

static napi_value new_value(void) {
  napi_value value = calloc(1, sizeof *value);
  require(value != NULL, "allocating");
  return value;
}

napi_status napi_create_object(napi_env env, napi_value *result) {
  *result = new_value();
  return napi_ok;
}

napi_status napi_create_int32(napi_env env, int32_t value, napi_value *result) {
  *result = new_value();
  (*result)->number = value;
  return napi_ok;
}

napi_status napi_define_properties(napi_env env, napi_value object, size_t property_count,
                                   const napi_property_descriptor *properties) {
  require(object->property_count + property_count <= MAX_PROPERTIES, "adding properties");
  for (size_t i = 0; i < property_count; i++) {
    object->properties[object->property_count++] = properties[i];
  }
  return napi_ok;
}

napi_status napi_set_named_property(napi_env env, napi_value object, const char *utf8name,
                                    napi_value value) {
  const napi_property_descriptor property = {.utf8name = utf8name, .value = value};
  return napi_define_properties(env, object, 1, &property);
}

napi_status napi_get_cb_info(napi_env env, napi_callback_info cbinfo, size_t *argc,
                             napi_value *argv, napi_value *this_arg, void **data) {
  for (size_t i = 0; i < cbinfo->count && i < *argc; i++) {
    argv[i] = cbinfo->arguments[i];
  }
  *argc = cbinfo->count;
  *data = cbinfo->data;
  return napi_ok;
}

napi_status napi_get_typedarray_info(napi_env env, napi_value typedarray,
                                     napi_typedarray_type *type, size_t *length, void **data,
                                     napi_value *arraybuffer, size_t *byte_offset) {
  *type = napi_uint8_array;
  *length = typedarray->length;
  *data = typedarray->bytes;
  return napi_ok;
}

napi_status napi_set_instance_data(node_api_basic_env env, void *data, napi_finalize finalize_cb,
                                   void *finalize_hint) {
  return napi_ok;
}

napi_status napi_throw_error(napi_env env, const char *code, const char *msg) {
  require(false, msg);
  return napi_generic_failure;
}

/* There are no threads here, but the addon loads only if these exist. */

napi_status napi_create_arraybuffer(napi_env env, size_t byte_length, void **data,
                                    napi_value *result) {
  return napi_generic_failure;
}

napi_status napi_create_string_utf8(napi_env env, const char *str, size_t length,
                                    napi_value *result) {
  return napi_generic_failure;
}

napi_status napi_create_promise(napi_env env, napi_deferred *deferred, napi_value *promise) {
  return napi_generic_failure;
}

napi_status napi_resolve_deferred(napi_env env, napi_deferred deferred, napi_value resolution) {
  return napi_generic_failure;
}

napi_status napi_create_async_work(napi_env env, napi_value async_resource,
                                   napi_value async_resource_name,
                                   napi_async_execute_callback execute,
                                   napi_async_complete_callback complete, void *data,
                                   napi_async_work *result) {
  return napi_generic_failure;
}

napi_status napi_queue_async_work(node_api_basic_env env, napi_async_work work) {
  return napi_generic_failure;
}

napi_status napi_delete_async_work(napi_env env, napi_async_work work) {
  return napi_generic_failure;
}

static napi_value new_array(size_t length) {
  napi_value array = new_value();
  array->bytes = malloc(length + 1);
  array->length = length;
  require(array->bytes != NULL, "allocating");
  return array;
}

/* NULL at the end of the input. */
static napi_value read_array(void) {
  const int length = getchar();
  if (length == EOF) {
    return NULL;
  }
  napi_value array = new_array((size_t)length);
  require(fread(array->bytes, 1, array->length, stdin) == array->length, "reading");
  return array;
}

static int32_t call(napi_value object, const char *name, napi_value *arguments, size_t count) {
  const napi_property_descriptor *method = object->properties;
  while (strcmp(method->utf8name, name) != 0) {
    method++;
  }
  struct napi_callback_info__ info = {arguments, count, method->data};
  return method->method(NULL, &info)->number;
}

static void print_signature(const napi_property_descriptor *backend, napi_value secret_key,
                            napi_value message) {
  napi_value signature = new_array(MAX_SIGNATURE_BYTES);
  napi_value to_sign[] = {secret_key, signature, new_array(0), message};
  const int32_t length = call(backend->value, "sign", to_sign, 4);
  require(length > 0, "signing");
  signature->length = (size_t)length;

  const size_t block_bytes = secret_key->length / 3;
  napi_value public_key = new_array(1 + 2 * block_bytes);
  memcpy(public_key->bytes, secret_key->bytes + block_bytes, public_key->length);
  public_key->bytes[0] = secret_key->bytes[0];
  napi_value to_verify[] = {public_key, signature, message};
  require(call(backend->value, "verify", to_verify, 3) == 0, "verifying");
  require(call(backend->value, "verify", to_verify, 2) != 0, "refusing another message");

  printf("%s ", backend->utf8name);
  for (size_t i = 0; i < signature->length; i++) {
    printf("%02x", signature->bytes[i]);
  }
  printf("\n");
}

static napi_value open_first(char **paths) {
  for (; *paths; paths++) {
    void *library = dlopen(*paths, RTLD_LAZY);
    if (library) {
      napi_addon_register_func start = NULL;
      const void *address = dlsym(library, "napi_register_module_v1");
      require(address != NULL, "finding the addon's entry");
      memcpy((void *)&start, (const void *)&address, sizeof start);
      printf("%s\n", *paths);
      return start(NULL, new_value());
    }
  }
  require(false, dlerror());
  return NULL;
}

int main(int argc, char **argv) {
  napi_value exports = open_first(argv + 1);
  napi_value message = read_array();
  for (napi_value key = read_array(); key; key = read_array()) {
    for (size_t i = 0; i < exports->property_count; i++) {
      const napi_property_descriptor *property = &exports->properties[i];
      if (property->value->property_count > 0) {
        print_signature(property, key, message);
      }
    }
  }
  return 0;
}
/* NOLINTEND(misc-unused-parameters,clang-analyzer-unix.Malloc) */
