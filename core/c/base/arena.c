#include "base/arena.h"

#include "base/secrets.h"
#include "include/picnic.h"

NEVER_INLINE void *arena_take(arena *space, size_t bytes) {
  const size_t start = space->used;
  space->used += round_up(bytes, PICNIC_ALIGNMENT);
  space->peak = max_size(space->peak, space->used);
  return space->memory ? space->memory + start : NULL;
}

NEVER_INLINE string_array arena_take_strings(arena *space, size_t count, size_t length) {
  const size_t stride = round_up(length, WORD_BYTES);
  return (string_array){arena_take(space, count * stride), stride, length};
}

void arena_wipe(const arena *space) {
  wipe(space->memory, space->peak);
}
