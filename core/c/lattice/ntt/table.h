/* What is computed once for a size, a prime, a root and a reduction. All of it is public. */
#ifndef LATTICE_NTT_TABLE_H
#define LATTICE_NTT_TABLE_H

#include "lattice/kernel/ntt_types.h"

/* A table is this, and then the twiddles. */
typedef struct {
  ntt_modulus modulus;
  ntt_factor one;
  ntt_factor radix;
  ntt_factor n_inverse;
  uint64_t reduction;
} ntt_header;

#define NTT_TABLE_BYTES(n) (sizeof(ntt_header) + sizeof(ntt_factor) * (n))

ntt_modulus ntt_modulus_of(uint32_t q);

/* `root` has order 2n. The inverse transform takes the table of 1 / root. */
void ntt_fill_table(uint8_t *table, size_t n, ntt_modulus modulus, uint32_t root,
                    ntt_reduction reduction);

/* These branch, so they are for public numbers only. Those are below q. */
uint32_t ntt_power(uint32_t base, uint32_t exponent, ntt_modulus modulus);
uint32_t ntt_invert(uint32_t value, ntt_modulus modulus);
ntt_factor ntt_barrett_factor(uint32_t value, ntt_modulus modulus);

#endif
