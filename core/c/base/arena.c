#include "base/arena.h"

#include "base/secrets.h"
#include "interface/core.h"

/* AddressSanitizer cannot see one array overrun the next, so its builds put guards between. */
#ifdef PICNIC_GUARD_ARENA
#include <sanitizer/asan_interface.h>
enum { GUARD_BYTES = PICNIC_ALIGNMENT };
#else
#define ASAN_POISON_MEMORY_REGION(address, length) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, length) ((void)0)
enum { GUARD_BYTES = 0 };
#endif

NEVER_INLINE void *arena_take(arena *space, size_t bytes) {
  const size_t start = space->used;
  const size_t end = start + round_up(bytes, PICNIC_ALIGNMENT);
  space->used = end + GUARD_BYTES;
  if (space->memory) {
    ASAN_UNPOISON_MEMORY_REGION(space->memory + start, end - start);
    /* Below the peak, a guard could fall inside an array that shares this memory. */
    ASAN_POISON_MEMORY_REGION(space->memory + end, end >= space->peak ? GUARD_BYTES : 0);
  }
  space->peak = max_size(space->peak, space->used);
  return space->memory ? space->memory + start : NULL;
}

NEVER_INLINE string_array arena_take_strings(arena *space, size_t count, size_t length) {
  const size_t stride = round_up(length, WORD_BYTES);
  return (string_array){arena_take(space, count * stride), stride, length};
}

void arena_wipe(const arena *space) {
  ASAN_UNPOISON_MEMORY_REGION(space->memory, space->peak);
  wipe(space->memory, space->peak);
}
