#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

enum { MESSAGE_BYTES = 45 };

void check(bool condition, const char *text, const char *file, int line) {
  if (!condition) {
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    abort();
  }
}

static uint64_t random_state;

size_t random_below(size_t limit) {
  random_state = random_state * 6364136223846793005U + 1442695040888963407U;
  return (size_t)(random_state >> 33) % limit;
}

void fill_random(uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) {
    bytes[i] = (uint8_t)random_below(256);
  }
}

uint8_t *exact_copy(const uint8_t *bytes, size_t length) {
  uint8_t *const allocation = malloc(1 + length);
  if (!allocation) {
    abort();
  }
  if (bytes) {
    memcpy(allocation + 1, bytes, length);
  } else {
    fill_random(allocation + 1, length);
  }
  return allocation + 1;
}

void free_exact(uint8_t *copy) {
  free(copy - 1);
}

static picnic_bytes read_one_chunk(const void *source, size_t index) {
  return index == 0 ? *(const picnic_bytes *)source : (picnic_bytes){0};
}

picnic_message message_of(const picnic_bytes *bytes) {
  return (picnic_message){.read = read_one_chunk, .source = bytes};
}

static void make_keys(fixture *test) {
  const size_t secret_length = picnic_secret_key_bytes(test->set);
  const size_t public_length = picnic_public_key_bytes(test->set);
  uint8_t *const secret_key = exact_copy(NULL, secret_length);
  CHECK(picnic_complete_key(&test->resources, secret_key) == PICNIC_OK);
  uint8_t *const public_key = exact_copy(secret_key + secret_length - public_length, public_length);
  public_key[0] = test->set->id;
  test->secret_key = (picnic_bytes){secret_key, secret_length};
  test->public_key = (picnic_bytes){public_key, public_length};
}

fixture open_fixture(unsigned id, const picnic_backend *backend) {
  const picnic_set *set = picnic_find_set(id);
  picnic_constants *constants = aligned_alloc(PICNIC_ALIGNMENT, picnic_constants_bytes(set));
  void *workspace = aligned_alloc(PICNIC_ALIGNMENT, picnic_workspace_bytes(set));
  CHECK(picnic_derive_constants(constants, set, backend, workspace) == PICNIC_OK);

  fixture test = {.set = set, .resources = {backend, constants, workspace}};
  random_state = id;
  make_keys(&test);
  test.message = (picnic_bytes){exact_copy(NULL, MESSAGE_BYTES), MESSAGE_BYTES};
  uint8_t *const room = exact_copy(NULL, picnic_max_signature_bytes(set));
  size_t length = 0;
  CHECK(sign_message(&test, test.secret_key, (picnic_bytes){0}, room, &length) == PICNIC_OK);
  test.signature = (picnic_bytes){exact_copy(room, length), length};
  free_exact(room);
  return test;
}

void close_fixture(const fixture *test) {
  const picnic_bytes copies[] = {test->secret_key, test->public_key, test->message,
                                 test->signature};
  for (size_t i = 0; i < COUNT_OF(copies); i++) {
    free_exact((uint8_t *)copies[i].data);
  }
  free((void *)test->resources.constants);
  free(test->resources.workspace);
}

picnic_status sign_message(const fixture *test, picnic_bytes secret_key, picnic_bytes entropy,
                           uint8_t *signature, size_t *length) {
  const picnic_message message = message_of(&test->message);
  return picnic_sign(&test->resources, signature, length, &message, secret_key, entropy);
}

picnic_status verify_copy(const fixture *test, picnic_bytes signature) {
  uint8_t *const copy = exact_copy(signature.data, signature.length);
  const picnic_message message = message_of(&test->message);
  picnic_resources resources = test->resources;
  resources.workspace = aligned_alloc(PICNIC_ALIGNMENT, picnic_verify_workspace_bytes(test->set));
  const picnic_status status =
      picnic_verify(&resources, (picnic_bytes){copy, signature.length}, &message, test->public_key);
  free(resources.workspace);
  free_exact(copy);
  return status;
}

/* A CPU that runs one width of the AVX-512 backend runs both. NULL for any other backend. */
static const picnic_backend *other_width(const picnic_backend *backend) {
#if defined(__x86_64__) && !defined(PICNIC_WITHOUT_AVX512)
  if (backend == &picnic_backend_avx512) {
    return &picnic_backend_avx512_narrow;
  }
  if (backend == &picnic_backend_avx512_narrow) {
    return &picnic_backend_avx512;
  }
#endif
  (void)backend;
  return NULL;
}

const picnic_backend *find_backend(const char *name) {
  picnic_named_backend backends[PICNIC_MAX_BACKENDS];
  const size_t count = picnic_native_backends(backends);
  for (size_t i = 0; i < count; i++) {
    if (strcmp(backends[i].name, name) == 0) {
      return backends[i].backend;
    }
    if (strcmp("avx512-other-width", name) == 0 && other_width(backends[i].backend)) {
      return other_width(backends[i].backend);
    }
  }
  (void)fprintf(stderr, "This CPU does not run %s.\n", name);
  abort();
}

void for_each_set(const picnic_backend *backend, void (*test)(const fixture *)) {
  for (unsigned id = 1; id <= PICNIC_MAX_SET_ID; id++) {
    const fixture opened = open_fixture(id, backend);
    test(&opened);
    close_fixture(&opened);
  }
}

void for_each_fixture(void (*test)(const fixture *)) {
  picnic_named_backend backends[PICNIC_MAX_BACKENDS];
  const size_t count = picnic_native_backends(backends);
  for (size_t i = 0; i < count; i++) {
    for_each_set(backends[i].backend, test);
    if (other_width(backends[i].backend)) {
      for_each_set(other_width(backends[i].backend), test);
    }
    printf("%s\n", backends[i].name);
  }
}

static void add_faulty_product(wire *sums, const bit_matrix *matrix, const wire *inputs,
                               size_t width, wire *scratch) {
  picnic_backend_portable.add_product(sums, matrix, inputs, width, scratch);
  sums[(matrix->rows - 1) * width].words[0] ^= 1;
}

picnic_backend faulty_backend(void) {
  picnic_backend backend = picnic_backend_portable;
  backend.add_product = add_faulty_product;
  return backend;
}
