/* What every step of a NewHope operation works with. */
#ifndef LATTICE_NEWHOPE_CONTEXT_H
#define LATTICE_NEWHOPE_CONTEXT_H

#include "base/arena.h"
#include "hash/shake.h"
#include "lattice/kernel/newhope_types.h"

/* Seeds, coins, messages, digests and shared secrets all have this length. */
enum { NEWHOPE_SEED_BYTES = 32 };

typedef struct {
  const newhope_ring *ring;
  const newhope_kernels *kernels;
  shake_function shake128;
  shake_function shake256;
  arena *space;
} newhope_context;

/* With the slack that kernels need. */
ALWAYS_INLINE uint8_t *newhope_take_bytes(const newhope_context *context, size_t length) {
  return arena_take(context->space, length + NEWHOPE_SLACK_BYTES);
}

ALWAYS_INLINE int16_t *newhope_take_poly(const newhope_context *context) {
  return arena_take(context->space, context->ring->n * sizeof(int16_t));
}

#endif
