/* Checks of the memory that a caller names. */
#ifndef INTERFACE_ARGUMENTS_H
#define INTERFACE_ARGUMENTS_H

#include "interface/core.h"

/* NULL stands only for no bytes. */
static inline bool is_present(picnic_bytes bytes) {
  return bytes.data || bytes.length == 0;
}

static inline picnic_bytes bytes_in(picnic_room room) {
  return (picnic_bytes){room.data, room.length};
}

static inline bool overlap(picnic_bytes a, picnic_bytes b) {
  const uintptr_t first = (uintptr_t)a.data;
  const uintptr_t second = (uintptr_t)b.data;
  return a.length > 0 && b.length > 0 &&
         (first <= second ? second - first < a.length : first - second < b.length);
}

/* The first address from here on that is a multiple of PICNIC_ALIGNMENT. */
static inline uint8_t *aligned_up(uint8_t *address) {
  return address + ((0 - (uintptr_t)address) & (PICNIC_ALIGNMENT - 1));
}

#endif
