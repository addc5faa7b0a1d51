/* The Chinese remainder theorem, from two primes to BCNS's modulus. Arithmetic mod 2^32 - 1 is
 * ones' complement: a carry out of the top comes back in at the bottom. */
#ifndef LATTICE_KERNEL_NTT_BCNS_RESIDUES_H
#define LATTICE_KERNEL_NTT_BCNS_RESIDUES_H

#include "lattice/kernel/ntt_modular.h"

ALWAYS_INLINE uint32_vec carry_out(uint32_vec a, uint32_vec b) {
  return ((a & b) | ((a | b) & ~(a + b))) >> 31;
}

ALWAYS_INLINE uint32_vec add_around(uint32_vec a, uint32_vec b) {
  return a + b + carry_out(a, b);
}

static void bcns_add_residues(uint32_t *sums, const uint8_t *first, const uint8_t *second,
                              const prime_pair *primes) {
  const uint32_vec first_prime = uint32_splat(primes->first);
  const uint32_vec second_prime = uint32_splat(primes->second);
  const factor_vec first_inverse = factor_splat(primes->first_inverse);
  for (size_t i = 0; i < BCNS_N; i += INT32_LANES) {
    /* The integer is low + first_prime * high, and `high` carries its sign. */
    const uint32_vec low = load_coefficients(first, i);
    const uint32_vec difference = load_coefficients(second, i) - low + second_prime;
    uint32_vec high = barrett_multiply(difference, first_inverse, second_prime);
    high += ~second_prime & uint32_less(second_prime >> 1, high);

    uint32_vec sum = add_around(uint32_load(sums + i), low);
    sum = add_around(sum, first_prime * high);
    sum = add_around(sum, uint32_multiply_high(first_prime, high));
    /* All ones is the other spelling of zero. */
    uint32_store(sums + i, sum + carry_out(sum, uint32_splat(1)));
  }
}

#endif
