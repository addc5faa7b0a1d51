/* TurboSHAKE256 (RFC 9861), which is SHAKE256 with the last twelve rounds and another suffix. */
#ifndef KERNEL_TURBO_LEAVES_H
#define KERNEL_TURBO_LEAVES_H

#include "interface/core.h"
#include "kernel/shake_lanes.h"

enum { TURBO_FIRST_ROUND = 12, TURBO_RATE = 136, LEAF_SUFFIX = 0x0B };

/* For KT256's final node, which has one byte for every 128 of the leaves'. So a lane will do. */
static inline void turbo_keccak(uint64_t state[KECCAK_WORDS]) {
  vec words[KECCAK_WORDS];
  vec spare[KECCAK_WORDS];
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    words[i] = vec_splat(state[i]);
  }
  keccak_lanes(words, spare, KECCAK_WORDS, TURBO_FIRST_ROUND);
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    memcpy(&state[i], &words[i], WORD_BYTES);
  }
}

static inline void turbo_leaves(const string_array *chaining_values, const uint8_t *leaves,
                                size_t count) {
  const hash_field field = {
      .data = leaves, .length = PICNIC_LEAF_BYTES, .stride = PICNIC_LEAF_BYTES};
  lane_sponge sponge;
  sponge.rate = TURBO_RATE;
  sponge.first_round = TURBO_FIRST_ROUND;
  sponge.rider = NULL;
  for (size_t first = 0; first < count; first += VEC_LANES) {
    size_t items[VEC_LANES];
    for (size_t lane = 0; lane < VEC_LANES; lane++) {
      items[lane] = min_size(first + lane, count - 1);
    }
    memset(sponge.state, 0, sizeof sponge.state);
    lanes_pad(&sponge, lanes_absorb_string(&sponge, 0, &field, items), LEAF_SUFFIX);
    lanes_squeeze(&sponge, chaining_values, items);
  }
}

#endif
