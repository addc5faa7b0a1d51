/* Many byte strings of one length, which is what the kernels work on. */
#ifndef BASE_STRINGS_H
#define BASE_STRINGS_H

#include "base/bytes.h"

/* Kernels read and write these in whole words, so each string owns the bytes up to the next
 * multiple of eight past its start. */
typedef struct {
  uint8_t *data;
  size_t stride;
  size_t length;
} string_array;

/* The indices of the strings that an operation applies to. Public. */
typedef struct {
  const uint16_t *items;
  size_t count;
} selection;

ALWAYS_INLINE uint8_t *string_at(string_array strings, size_t index) {
  return strings.data + index * strings.stride;
}

/* The same part of every string. */
ALWAYS_INLINE string_array substrings(string_array strings, size_t offset, size_t length) {
  return (string_array){strings.data + offset, strings.stride, length};
}

/* The strings first, first + step, first + 2 step, ... */
ALWAYS_INLINE string_array every_nth(string_array strings, size_t first, size_t step) {
  return (string_array){string_at(strings, first), strings.stride * step, strings.length};
}

/* At most `limit` of the items, from position `first`. */
ALWAYS_INLINE selection subselection(selection all, size_t first, size_t limit) {
  return (selection){all.items + first, min_size(limit, all.count - first)};
}

#endif
