/* NewHope's transforms. A layer pairs the coefficients at one distance, and a pair's root depends
 * on its position mod that distance. Layers at less than a vector's width run on a transposed
 * square of coefficients, where they too pair whole vectors. */
#ifndef LATTICE_KERNEL_NEWHOPE_TRANSFORM_H
#define LATTICE_KERNEL_NEWHOPE_TRANSFORM_H

#include <stdbool.h>

#include "lattice/kernel/newhope_residues.h"

enum { NEWHOPE_SQUARE = INT16_LANES * INT16_LANES };

ALWAYS_INLINE void newhope_butterfly(int16_vec *low, int16_vec *high, newhope_factor root) {
  const int16_vec product = newhope_times(*high, root);
  *high = *low - product;
  *low = *low + product;
}

/* Takes numbers below 1.33q in size, and gives at most q. */
ALWAYS_INLINE void newhope_butterfly_back(int16_vec *low, int16_vec *high, newhope_factor root) {
  const int16_vec difference = *low - *high;
  *low = newhope_reduce(*low + *high);
  *high = newhope_times(difference, root);
}

typedef enum { NEWHOPE_FORWARD, NEWHOPE_FORWARD_REDUCING, NEWHOPE_BACK } newhope_layer_kind;

ALWAYS_INLINE void newhope_wide_layer(int16_t *poly, size_t n, const int16_t *roots,
                                      size_t distance, newhope_layer_kind kind) {
  for (size_t offset = 0; offset < distance; offset += INT16_LANES) {
    const newhope_factor root = newhope_factor_of_fraction(int16_load(roots + distance + offset));
    for (size_t i = offset; i < n; i += 2 * distance) {
      int16_vec low = int16_load(poly + i);
      int16_vec high = int16_load(poly + i + distance);
      if (kind == NEWHOPE_FORWARD_REDUCING) {
        low = newhope_reduce(low);
      }
      if (kind == NEWHOPE_BACK) {
        newhope_butterfly_back(&low, &high, root);
      } else {
        newhope_butterfly(&low, &high, root);
      }
      int16_store(poly + i, low);
      int16_store(poly + i + distance, high);
    }
  }
}

ALWAYS_INLINE void newhope_narrow_layer(int16_vec rows[INT16_LANES],
                                        const newhope_factor roots[INT16_LANES], size_t distance,
                                        newhope_layer_kind kind) {
  UNROLL
  for (size_t i = 0; i < INT16_LANES; i++) {
    if (distance >= INT16_LANES || (i & distance)) {
      continue;
    }
    const newhope_factor root = roots[distance + i % distance];
    if (kind == NEWHOPE_BACK) {
      newhope_butterfly_back(&rows[i], &rows[i + distance], root);
    } else {
      newhope_butterfly(&rows[i], &rows[i + distance], root);
    }
  }
}

ALWAYS_INLINE void newhope_splat_roots(newhope_factor factors[INT16_LANES], const int16_t *roots) {
  for (size_t i = 0; i < INT16_LANES; i++) {
    factors[i] = newhope_factor_of_fraction(int16_splat(roots[i]));
  }
}

/* From noise, four layers reach 2.64q. After those, a reducing layer gives 1.78q and the next one
 * 2.62q, so the layers at these distances reduce. */
enum { NEWHOPE_REDUCING_DISTANCES = 16 | 64 | 256 };

static void newhope_transform_noise(int16_t *noise, const newhope_ring *ring) {
  const size_t n = ring->n;
  newhope_factor roots[INT16_LANES];
  newhope_splat_roots(roots, ring->roots);
  for (int16_t *square = noise; square != noise + n; square += NEWHOPE_SQUARE) {
    int16_vec rows[INT16_LANES];
    UNROLL
    for (size_t i = 0; i < INT16_LANES; i++) {
      rows[i] = int16_load(square + i * INT16_LANES);
    }
    int16_transpose(rows);
    UNROLL
    for (size_t layer = 0; layer < 4; layer++) {
      newhope_narrow_layer(rows, roots, (size_t)1 << layer, NEWHOPE_FORWARD);
    }
    int16_transpose(rows);
    UNROLL
    for (size_t i = 0; i < INT16_LANES; i++) {
      int16_store(square + i * INT16_LANES, rows[i]);
    }
  }
  for (size_t distance = INT16_LANES; distance < n; distance *= 2) {
    if (distance & NEWHOPE_REDUCING_DISTANCES) {
      newhope_wide_layer(noise, n, ring->roots, distance, NEWHOPE_FORWARD_REDUCING);
    } else {
      newhope_wide_layer(noise, n, ring->roots, distance, NEWHOPE_FORWARD);
    }
  }
}

/* Reverses the bits of an index below `count`, which is a power of two up to 256. */
ALWAYS_INLINE size_t newhope_reversed(size_t index, size_t count) {
  index = (index & 0x55) << 1 | (index & 0xAA) >> 1;
  index = (index & 0x33) << 2 | (index & 0xCC) >> 2;
  index = (index & 0x0F) << 4 | (index & 0xF0) >> 4;
  return (index * count) >> 8;
}

/* The layers leave the coefficients in bit-reversed order. A square whose rows lie far apart
 * swaps the low bits of an index with the high ones, so its one transposition also undoes that. */
static void newhope_transform_back(int16_t *result, int16_t *product, const newhope_ring *ring) {
  const size_t n = ring->n;
  for (size_t distance = n / 2; distance >= INT16_LANES; distance /= 2) {
    newhope_wide_layer(product, n, ring->inverse_roots, distance, NEWHOPE_BACK);
  }
  newhope_factor roots[INT16_LANES];
  newhope_splat_roots(roots, ring->inverse_roots);
  const newhope_factor scale = newhope_factor_of_fraction(int16_splat(ring->inverse_of_n));
  const size_t stride = n / INT16_LANES;
  const size_t squares = n / NEWHOPE_SQUARE;
  for (size_t square = 0; square < squares; square++) {
    const int16_t *const from = product + square * INT16_LANES;
    int16_t *const to = result + newhope_reversed(square, squares) * INT16_LANES;
    int16_vec rows[INT16_LANES];
    UNROLL
    for (size_t i = 0; i < INT16_LANES; i++) {
      rows[i] = int16_load(from + newhope_reversed(i, INT16_LANES) * stride);
    }
    int16_transpose(rows);
    UNROLL
    for (size_t layer = 0; layer < 4; layer++) {
      newhope_narrow_layer(rows, roots, (size_t)8 >> layer, NEWHOPE_BACK);
    }
    UNROLL
    for (size_t i = 0; i < INT16_LANES; i++) {
      int16_store(to + newhope_reversed(i, INT16_LANES) * stride, newhope_times(rows[i], scale));
    }
  }
}

#endif
