/* Between 16-bit lanes and byte strings of narrower fields, least significant bit first. The width
 * is a constant. A word of the vector has four fields. */
#ifndef LATTICE_KERNEL_NEWHOPE_FIELDS_H
#define LATTICE_KERNEL_NEWHOPE_FIELDS_H

#include "lattice/kernel/newhope_types.h"

/* In each half of a word, the low `width` bits. */
ALWAYS_INLINE vec newhope_field_mask(unsigned width) {
  return vec_splat(((UINT64_C(1) << width) - 1) * 0x100000001U);
}

ALWAYS_INLINE vec newhope_pair_mask(unsigned width) {
  return vec_splat((UINT64_C(1) << (2 * width)) - 1);
}

/* Joins the fields of each word at its low end. They must fit the width. */
ALWAYS_INLINE vec newhope_join(int16_vec fields, unsigned width) {
  const vec even = vec_and(newhope_field_mask(width), (vec)fields);
  const vec pairs = vec_xor(even, vec_shift_right(vec_xor(even, (vec)fields), 16 - width));
  const vec low = vec_and(newhope_pair_mask(width), pairs);
  return vec_xor(low, vec_shift_right(vec_xor(low, pairs), 32 - 2 * width));
}

/* Ignores the bits above each word's four fields. */
ALWAYS_INLINE int16_vec newhope_split(vec joined, unsigned width) {
  const vec low = vec_and(newhope_pair_mask(width), joined);
  const vec pairs = vec_xor(low, vec_shift_left(vec_shift_right(joined, 2 * width), 32));
  const vec even = vec_and(newhope_field_mask(width), pairs);
  const vec odd = vec_and(newhope_field_mask(width), vec_shift_right(pairs, width));
  return (int16_vec)vec_xor(even, vec_shift_left(odd, 16));
}

/* Fields `first` onwards, for a width up to 3. */
ALWAYS_INLINE int16_vec newhope_load_narrow(const uint8_t *bytes, size_t first, unsigned width) {
  const uint64_t bits = load_word(bytes + first * width / 8) >> (first * width % 8);
  uint64_t words[VEC_LANES];
  const uint8_t *from[VEC_LANES];
  UNROLL
  for (size_t lane = 0; lane < VEC_LANES; lane++) {
    words[lane] = bits >> (4 * lane * width);
    from[lane] = (const uint8_t *)&words[lane];
  }
  return newhope_split(vec_gather(from, 0), width);
}

/* All of a vector's fields as one number, for a width up to 3. */
ALWAYS_INLINE uint64_t newhope_join_narrow(int16_vec fields, unsigned width) {
  uint64_t words[VEC_LANES];
  vec_store(words, newhope_join(fields, width));
  uint64_t bits = 0;
  UNROLL
  for (size_t lane = 0; lane < VEC_LANES; lane++) {
    bits |= words[lane] << (4 * lane * width);
  }
  return bits;
}

#endif
