/* Compares each 192-bit draw with every entry of BCNS's noise table, one draw in each lane. The
 * numbers are cut into limbs that leave room in a lane for a borrow. */
#ifndef LATTICE_KERNEL_NTT_BCNS_NOISE_H
#define LATTICE_KERNEL_NTT_BCNS_NOISE_H

#include "lattice/kernel/ntt_bcns_cdf.generated.h"
#include "lattice/kernel/ntt_types.h"

ALWAYS_INLINE uint32_t limb_of_draw(const uint8_t *draw, size_t limb) {
  const size_t bit = limb * BCNS_LIMB_BITS;
  const size_t byte = min_size(bit / 8, BCNS_DRAW_BYTES - COEFFICIENT_BYTES);
  return (load_coefficient(draw + byte, 0) >> (bit - 8 * byte)) & ((1U << BCNS_LIMB_BITS) - 1);
}

/* Each comparison is one long chain, so several run side by side. */
enum { DRAW_VECTORS = 4 };

/* A draw's limbs are BCNS_GROUP words apart. */
ALWAYS_INLINE void count_entries_below(uint32_t *magnitudes, const uint32_t *limbs) {
  uint32_vec counts[DRAW_VECTORS] = {0};
  NO_UNROLL
  for (size_t entry = 0; entry < COUNT_OF(bcns_cdf); entry++) {
    /* -1 where the entry is below the draw, in the limbs so far. */
    uint32_vec below[DRAW_VECTORS] = {0};
    UNROLL
    for (size_t limb = 0; limb < BCNS_LIMBS; limb++) {
      const uint32_vec bound = uint32_splat(bcns_cdf[entry][limb]);
      UNROLL
      for (size_t i = 0; i < DRAW_VECTORS; i++) {
        below[i] =
            uint32_less(bound + below[i], uint32_load(limbs + limb * BCNS_GROUP + i * INT32_LANES));
      }
    }
    UNROLL
    for (size_t i = 0; i < DRAW_VECTORS; i++) {
      counts[i] -= below[i];
    }
  }
  UNROLL
  for (size_t i = 0; i < DRAW_VECTORS; i++) {
    uint32_store(magnitudes + i * INT32_LANES, counts[i]);
  }
}

static void bcns_magnitudes(uint32_t *magnitudes, const uint8_t *draws) {
  _Alignas(uint32_vec) uint32_t limbs[BCNS_LIMBS * BCNS_GROUP];
  for (size_t i = 0; i < BCNS_GROUP; i++) {
    UNROLL
    for (size_t limb = 0; limb < BCNS_LIMBS; limb++) {
      limbs[limb * BCNS_GROUP + i] = limb_of_draw(draws + i * BCNS_DRAW_BYTES, limb);
    }
  }

  NO_UNROLL
  for (size_t first = 0; first < BCNS_GROUP; first += DRAW_VECTORS * INT32_LANES) {
    count_entries_below(magnitudes + first, limbs + first);
  }
}

#endif
