/* Carves the caller's workspace into arrays. An arena without memory only measures, so the
 * code that lays a workspace out is also the code that sizes it. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/strings.h"

typedef struct {
  uint8_t *memory;
  /* Lowering this again lets later arrays share memory with earlier ones. */
  size_t used;
  size_t peak;
} arena;

/* The memory is aligned for any vector, and its contents are unspecified. */
void *arena_take(arena *space, size_t bytes);

string_array arena_take_strings(arena *space, size_t count, size_t length);

/* Wipes everything that was ever taken. */
void arena_wipe(const arena *space);

#endif
