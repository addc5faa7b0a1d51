/* An engine of the library, in a room of exactly its size at an odd address. */
#ifndef TESTS_ENGINES_H
#define TESTS_ENGINES_H

#include "harness.h"

typedef struct {
  picnic_engine *engine;
  /* For free_exact(). */
  picnic_room room;
} own_engine;

static inline own_engine open_own_engine(const picnic_engine_options *options) {
  const size_t bytes = picnic_engine_bytes(options);
  own_engine own = {.room = {exact_copy(NULL, bytes), bytes}};
  CHECK(picnic_open_engine(&own.engine, own.room, options) == PICNIC_OK);
  return own;
}

/* A picnic_reader over a picnic_bytes. */
static inline size_t read_bytes(void *source, uint64_t offset, uint8_t *buffer, size_t capacity) {
  const picnic_bytes *bytes = source;
  const size_t count = min_size(capacity, bytes->length - (size_t)offset);
  memcpy(buffer, bytes->data + offset, count);
  return count;
}

static inline picnic_input read_from(picnic_bytes *bytes) {
  return (picnic_input){.read = read_bytes, .source = bytes, .length = bytes->length};
}

#endif
