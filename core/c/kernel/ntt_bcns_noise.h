/* Compares each 192-bit draw with every entry of BCNS's noise table, one draw in each lane. The
 * numbers are cut into limbs that leave room in a lane for a borrow. */
#ifndef KERNEL_NTT_BCNS_NOISE_H
#define KERNEL_NTT_BCNS_NOISE_H

#include "kernel/ntt_bcns_cdf.generated.h"
#include "kernel/ntt_types.h"

ALWAYS_INLINE uint32_t limb_of_draw(const uint8_t *draw, size_t limb) {
  const size_t bit = limb * BCNS_LIMB_BITS;
  const size_t byte = min_size(bit / 8, BCNS_DRAW_BYTES - COEFFICIENT_BYTES);
  return (load_coefficient(draw + byte, 0) >> (bit - 8 * byte)) & ((1U << BCNS_LIMB_BITS) - 1);
}

static void bcns_magnitudes(uint32_t *restrict magnitudes, const uint8_t *draws) {
  _Alignas(uint32_vec) uint32_t limbs[BCNS_LIMBS][BCNS_GROUP];
  for (size_t i = 0; i < BCNS_GROUP; i++) {
    magnitudes[i] = 0;
    UNROLL
    for (size_t limb = 0; limb < BCNS_LIMBS; limb++) {
      limbs[limb][i] = limb_of_draw(draws + i * BCNS_DRAW_BYTES, limb);
    }
  }

  NO_UNROLL
  for (size_t entry = 0; entry < COUNT_OF(bcns_cdf); entry++) {
    uint32_vec bound[BCNS_LIMBS];
    UNROLL
    for (size_t limb = 0; limb < BCNS_LIMBS; limb++) {
      bound[limb] = uint32_splat(bcns_cdf[entry][limb]);
    }
    NO_UNROLL
    for (size_t i = 0; i < BCNS_GROUP; i += INT32_LANES) {
      /* -1 where the entry is below the draw, in the limbs so far. */
      uint32_vec below = uint32_splat(0);
      UNROLL
      for (size_t limb = 0; limb < BCNS_LIMBS; limb++) {
        below = uint32_less(bound[limb] + below, uint32_load(&limbs[limb][i]));
      }
      uint32_store(magnitudes + i, uint32_load(magnitudes + i) - below);
    }
  }
}

#endif
