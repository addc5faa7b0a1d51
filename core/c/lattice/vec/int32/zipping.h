/* The transposition of four lanes, for the instruction sets that define its zips. */
#ifndef LATTICE_VEC_INT32_ZIPPING_H
#define LATTICE_VEC_INT32_ZIPPING_H

#include "lattice/vec/int32/common.h"

/* The lanes of one half, from `a` and `b` in turn. */
ALWAYS_INLINE uint32_vec uint32_zip_low(uint32_vec a, uint32_vec b);
ALWAYS_INLINE uint32_vec uint32_zip_high(uint32_vec a, uint32_vec b);

ALWAYS_INLINE void uint32_transpose(uint32_vec rows[INT32_LANES]) {
  UNROLL
  for (size_t round = 0; round < 2; round++) {
    const uint32_vec old[] = {rows[0], rows[1], rows[2], rows[3]};
    UNROLL
    for (size_t i = 0; i < 2; i++) {
      rows[2 * i] = uint32_zip_low(old[i], old[i + 2]);
      rows[2 * i + 1] = uint32_zip_high(old[i], old[i + 2]);
    }
  }
}

#endif
