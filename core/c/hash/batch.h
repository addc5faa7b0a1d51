/* SHAKE over many inputs of one shape, which run in the lanes of a vector. */
#ifndef HASH_BATCH_H
#define HASH_BATCH_H

#include "hash/shake.h"

/* The item's own string. */
ALWAYS_INLINE hash_field field_each(string_array strings) {
  return (hash_field){.data = strings.data, .stride = strings.stride, .length = strings.length};
}

/* One string for all items. */
ALWAYS_INLINE hash_field field_shared(const uint8_t *data, size_t length) {
  return (hash_field){.data = data, .length = length};
}

ALWAYS_INLINE hash_field field_byte(uint8_t value) {
  return (hash_field){.length = 1, .number = value};
}

ALWAYS_INLINE hash_field field_u16(size_t value) {
  return (hash_field){.length = 2, .number = value};
}

/* The item's index, in two bytes. */
ALWAYS_INLINE hash_field field_index(void) {
  return (hash_field){.stride = 1, .length = 2};
}

/* outputs[i] = SHAKE(fields[0] || fields[1] || ...) for each i in the batch. */
ALWAYS_INLINE void shake_batch_with(passenger *rider, const shake_function *function,
                                    string_array outputs, selection batch, const hash_field *fields,
                                    size_t field_count) {
  function->backend->shake_batch(function->rate, &outputs, &batch, fields, field_count, rider);
}

ALWAYS_INLINE void shake_batch(const shake_function *function, string_array outputs,
                               selection batch, const hash_field *fields, size_t field_count) {
  shake_batch_with(NULL, function, outputs, batch, fields, field_count);
}

#endif
