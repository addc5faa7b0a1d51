/* The nodes of KT256's tree (RFC 9861, section 3). ts/src/formats/kt256.ts joins them. */
#include "base/secrets.h"
#include "hash/shake.h"
#include "kernel/keccak_steps.h"

enum { CHAINING_VALUE_BYTES = 64, LEAVES_AT_ONCE = 16 };

static void absorb_leaves(shake *sponge, const picnic_backend *backend, picnic_bytes leaves) {
  uint8_t values[LEAVES_AT_ONCE * CHAINING_VALUE_BYTES];
  const string_array outputs = {values, CHAINING_VALUE_BYTES, CHAINING_VALUE_BYTES};
  const size_t total = leaves.length / PICNIC_LEAF_BYTES;
  for (size_t done = 0; done < total; done += LEAVES_AT_ONCE) {
    const size_t count = min_size(LEAVES_AT_ONCE, total - done);
    backend->turbo_leaves(&outputs, leaves.data + done * PICNIC_LEAF_BYTES, count);
    shake_absorb(sponge, values, count * CHAINING_VALUE_BYTES);
  }
}

static NEVER_INLINE void resume(const picnic_backend *backend, uint8_t *state,
                                const picnic_message *part, uint8_t step) {
  const picnic_backend turbo = {.keccak = backend->turbo_keccak};
  shake sponge;
  shake_restore(&sponge, &(shake_function){&turbo, SHAKE256_RATE}, state);
  if (step == PICNIC_NODE_TAKES_LEAVES) {
    picnic_bytes chunk = part->read(part->source, 0);
    for (size_t index = 1; chunk.length > 0; index++) {
      absorb_leaves(&sponge, backend, chunk);
      chunk = part->read(part->source, index);
    }
  } else {
    shake_absorb_message(&sponge, part);
  }
  if (step == PICNIC_NODE_TAKES_BYTES || step == PICNIC_NODE_TAKES_LEAVES) {
    shake_save(&sponge, state);
    return;
  }
  /* This takes out the suffix that finishing puts in. */
  ((uint8_t *)sponge.state)[sponge.position] ^= step ^ SHAKE_SUFFIX;
  shake_finish(&sponge, state, SHAKE256_RATE);
}

void picnic_resume_node(const picnic_backend *backend, uint8_t state[PICNIC_HASH_STATE_BYTES],
                        const picnic_message *part, uint8_t step) {
  resume(backend, state, part, step);
  wipe_stack();
}
