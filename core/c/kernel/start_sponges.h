/* The start of several long hashes, one in each lane. Each is then finished on its own. */
#ifndef KERNEL_START_SPONGES_H
#define KERNEL_START_SPONGES_H

#include "kernel/keccak_lanes.h"

static inline void start_sponges(size_t rate, const string_array *records, size_t count,
                                 size_t input_offset) {
  for (size_t first = 0; first < count; first += VEC_LANES) {
    uint8_t *lanes[VEC_LANES];
    /* Spare lanes of the last group repeat its last record. */
    UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++) {
      lanes[lane] = string_at(*records, min_size(first + lane, count - 1));
    }
    const uint8_t *const *const from = (const uint8_t *const *)lanes;
    vec state[KECCAK_WORDS];
    vec spare[KECCAK_WORDS];
    memset(state, 0, sizeof state);
    for (size_t offset = input_offset; offset < records->length;) {
      NO_UNROLL
      for (size_t word = 0; word < rate / WORD_BYTES; word++, offset += WORD_BYTES) {
        state[word] = vec_xor(state[word], vec_gather(from, offset));
      }
      keccak_lanes(state, spare, KECCAK_WORDS, 0);
    }
    NO_UNROLL
    for (size_t word = 0; word < KECCAK_WORDS; word++) {
      const size_t offset = word * WORD_BYTES;
      vec_scatter(lanes, offset, vec_xor(state[word], vec_gather(from, offset)));
    }
  }
}

#endif
