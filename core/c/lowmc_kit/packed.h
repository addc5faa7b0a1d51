/* Bits packed into words, lowest first. Each array has a spare word at its end. */
#ifndef LOWMC_KIT_PACKED_H
#define LOWMC_KIT_PACKED_H

#include "kernel/types.h"

/* Gives zeros, aligned for any vector, that are never freed. It does not return if it fails. */
typedef void *allocator(size_t bytes);

ALWAYS_INLINE uint64_t *allocate_packed(allocator *allocate, size_t bits) {
  return allocate((divide_up(bits, WORD_BITS) + 1) * WORD_BYTES);
}

/* The bits from `at` on: a strip's worth, or `available` if that is fewer. */
ALWAYS_INLINE uint32_t take_strip(const uint64_t *words, size_t at, size_t available) {
  const uint64_t *const word = words + at / WORD_BITS;
  const unsigned shift = at % WORD_BITS;
  const uint64_t bits = (word[0] >> shift) | (word[1] << 1 << (WORD_BITS - 1 - shift));
  return (uint32_t)bits & ((1U << min_size(available, STRIP_COLUMNS)) - 1);
}

ALWAYS_INLINE void add_bits(uint64_t *words, size_t at, uint32_t bits) {
  uint64_t *const word = words + at / WORD_BITS;
  const unsigned shift = at % WORD_BITS;
  word[0] ^= (uint64_t)bits << shift;
  word[1] ^= (uint64_t)bits >> 1 >> (WORD_BITS - 1 - shift);
}

ALWAYS_INLINE unsigned packed_bit(const uint64_t *words, size_t at) {
  return (words[at / WORD_BITS] >> (at % WORD_BITS)) & 1U;
}

/* The two ranges are apart, or else the same, which clears it. */
ALWAYS_INLINE void add_range(uint64_t *to, size_t to_bit, const uint64_t *from, size_t from_bit,
                             size_t count) {
  for (size_t done = 0; done < count; done += STRIP_COLUMNS) {
    add_bits(to, to_bit + done, take_strip(from, from_bit + done, count - done));
  }
}

#endif
