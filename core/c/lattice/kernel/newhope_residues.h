/* Arithmetic mod q = 12289 in 16-bit lanes, which hold up to 2.666q. It is all Barrett's method,
 * because a rounding product is the one high product that WebAssembly has. */
#ifndef LATTICE_KERNEL_NEWHOPE_RESIDUES_H
#define LATTICE_KERNEL_NEWHOPE_RESIDUES_H

#include "lattice/kernel/newhope_types.h"

typedef struct {
  int16_vec value;
  /* About 2^15 value / q. */
  int16_vec fraction;
} newhope_factor;

/* Exact, because q is less than 2^15. */
ALWAYS_INLINE newhope_factor newhope_factor_of_fraction(int16_vec fraction) {
  return (newhope_factor){int16_multiply_fraction(fraction, int16_splat(NEWHOPE_Q)), fraction};
}

ALWAYS_INLINE int16_vec newhope_subtract_multiple(int16_vec x, int16_vec quotient) {
  /* GCC would turn a product by the constant into four shifts and sums. */
  int32_t q = NEWHOPE_Q;
  FORGET(q);
  const int16_vec multiple = int16_multiply_low(quotient, int16_splat((int16_t)q));
  return (int16_vec)((uint16_vec)x - (uint16_vec)multiple);
}

/* At most q/2 + 0.188 |x| in size, and so at most q, if the fraction is correctly rounded. */
ALWAYS_INLINE int16_vec newhope_times(int16_vec x, newhope_factor factor) {
  return newhope_subtract_multiple(int16_multiply_low(x, factor.value),
                                   int16_multiply_fraction(x, factor.fraction));
}

/* At most 0.78q in size. */
ALWAYS_INLINE int16_vec newhope_reduce(int16_vec x) {
  enum { FRACTION_OF_ONE = 3 };
  return newhope_subtract_multiple(x, int16_multiply_fraction(x, int16_splat(FRACTION_OF_ONE)));
}

/* From 0 to q - 1. */
ALWAYS_INLINE int16_vec newhope_canonical(int16_vec x) {
  const int16_vec reduced = newhope_reduce(x);
  return reduced + ((reduced >> 15) & NEWHOPE_Q);
}

/* The fraction is off by less than 0.6, so products stay below 1.1q. */
ALWAYS_INLINE newhope_factor newhope_factor_of(int16_vec x) {
  /* 2^15 / q = 2 + 21838.2 / 2^15 */
  const int16_vec value = newhope_reduce(x);
  const int16_vec rest = int16_multiply_fraction(value, int16_splat(21838));
  return (newhope_factor){value, value + value + rest};
}

#endif
