/* Arithmetic mod q in each lane. As q may have 31 bits, every result is reduced in full. */
#ifndef LATTICE_KERNEL_NTT_MODULAR_H
#define LATTICE_KERNEL_NTT_MODULAR_H

#include "lattice/kernel/ntt_types.h"

typedef struct {
  uint32_vec value;
  uint32_vec companion;
} factor_vec;

ALWAYS_INLINE uint32_vec load_coefficients(const uint8_t *array, size_t index) {
  return uint32_load(array + index * COEFFICIENT_BYTES);
}

ALWAYS_INLINE void store_coefficients(uint8_t *array, size_t index, uint32_vec values) {
  uint32_store(array + index * COEFFICIENT_BYTES, values);
}

ALWAYS_INLINE factor_vec factor_splat(ntt_factor factor) {
  return (factor_vec){uint32_splat(factor.value), uint32_splat(factor.companion)};
}

ALWAYS_INLINE uint32_vec modular_add(uint32_vec a, uint32_vec b, uint32_vec q) {
  return uint32_add_if_negative(a + b - q, q);
}

ALWAYS_INLINE uint32_vec modular_subtract(uint32_vec a, uint32_vec b, uint32_vec q) {
  return uint32_add_if_negative(a - b, q);
}

/* Estimates the quotient from a reciprocal. The estimate is at most one short. */
ALWAYS_INLINE uint32_vec barrett_multiply(uint32_vec a, factor_vec b, uint32_vec q) {
  const uint32_vec quotient = uint32_multiply_high(a, b.companion);
  return uint32_add_if_negative(a * b.value - quotient * q - q, q);
}

/* Subtracts the multiple of q that clears the product's low half, and keeps the high half. */
ALWAYS_INLINE uint32_vec montgomery_multiply(uint32_vec a, factor_vec b, uint32_vec q) {
  const uint32_vec multiple = uint32_multiply_high(a * b.companion, q);
  return modular_subtract(uint32_multiply_high(a, b.value), multiple, q);
}

/* `a` is any word. */
ALWAYS_INLINE uint32_vec modular_multiply(uint32_vec a, factor_vec b, uint32_vec q,
                                          ntt_reduction reduction) {
  return reduction == NTT_BARRETT ? barrett_multiply(a, b, q) : montgomery_multiply(a, b, q);
}

/* Finds a companion without dividing. Barrett's may be short by up to 1.5, which still serves if
 * the other factor is below 2^31. */
ALWAYS_INLINE factor_vec factor_of(uint32_vec value, ntt_modulus modulus, ntt_reduction reduction) {
  if (reduction == NTT_MONTGOMERY) {
    return (factor_vec){value, value * uint32_splat(modulus.inverse)};
  }
  const uint32_vec high = uint32_splat((uint32_t)(modulus.reciprocal >> 32));
  const uint32_vec low = uint32_splat((uint32_t)modulus.reciprocal);
  return (factor_vec){value, value * high + uint32_multiply_high(value, low)};
}

ALWAYS_INLINE void scale_array(uint8_t *to, const uint8_t *from, ntt_factor factor, ntt_shape shape,
                               ntt_reduction reduction) {
  const uint32_vec q = uint32_splat(shape.modulus.q);
  const factor_vec factors = factor_splat(factor);
  for (size_t i = 0; i < shape.words; i += INT32_LANES) {
    store_coefficients(to, i, modular_multiply(load_coefficients(from, i), factors, q, reduction));
  }
}

ALWAYS_INLINE void multiply_arrays(uint8_t *to, const uint8_t *a, const uint8_t *b, ntt_shape shape,
                                   ntt_reduction reduction) {
  const uint32_vec q = uint32_splat(shape.modulus.q);
  for (size_t i = 0; i < shape.words; i += INT32_LANES) {
    const factor_vec factors = factor_of(load_coefficients(b, i), shape.modulus, reduction);
    store_coefficients(to, i, modular_multiply(load_coefficients(a, i), factors, q, reduction));
  }
}

#endif
