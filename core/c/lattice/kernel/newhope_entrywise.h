/* The kernels of NewHope that treat each coefficient alone. */
#ifndef LATTICE_KERNEL_NEWHOPE_ENTRYWISE_H
#define LATTICE_KERNEL_NEWHOPE_ENTRYWISE_H

#include "lattice/kernel/newhope_residues.h"

static void newhope_noise_from_bytes(int16_t *poly, size_t n) {
  for (size_t i = 0; i < n; i += INT16_LANES) {
    const uint16_vec bits = (uint16_vec)int16_load(poly + i);
    const uint16_vec pairs = bits - ((bits >> 1) & 0x5555);
    const uint16_vec nibbles = (pairs & 0x3333) + ((pairs >> 2) & 0x3333);
    const int16_vec counts = (int16_vec)((nibbles + (nibbles >> 4)) & 0x0F0F);
    int16_store(poly + i, (counts & 0xFF) - (counts >> 8));
  }
}

static void newhope_from_unsigned(int16_t *poly, size_t n) {
  /* A number from 2^15 up reads as 2^16 too small. This leaves it 3q too small. */
  enum { CORRECTION = (1 << 16) - 3 * NEWHOPE_Q };
  for (size_t i = 0; i < n; i += INT16_LANES) {
    const int16_vec x = int16_load(poly + i);
    int16_store(poly + i, x + ((x >> 15) & CORRECTION));
  }
}

static void newhope_multiply(int16_t *product, const int16_t *factor, size_t n) {
  for (size_t i = 0; i < n; i += INT16_LANES) {
    const newhope_factor prepared = newhope_factor_of(int16_load(factor + i));
    int16_store(product + i, newhope_times(int16_load(product + i), prepared));
  }
}

static void newhope_add(int16_t *sum, const int16_t *term, size_t n) {
  for (size_t i = 0; i < n; i += INT16_LANES) {
    int16_store(sum + i, int16_load(sum + i) + newhope_reduce(int16_load(term + i)));
  }
}

#endif
