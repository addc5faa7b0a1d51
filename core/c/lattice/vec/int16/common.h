/* A vector as 16-bit lanes. The compiler's vector types give + - * & ^ << >> on every instruction
 * set; the files beside this one add what they lack. A cast to or from `vec` is free. */
#ifndef LATTICE_VEC_INT16_COMMON_H
#define LATTICE_VEC_INT16_COMMON_H

enum { INT16_LANES = 4 * VEC_LANES };

/* Signed lanes must not overflow. Unsigned ones wrap. */
typedef int16_t int16_vec __attribute__((vector_size(sizeof(vec))));
typedef uint16_t uint16_vec __attribute__((vector_size(sizeof(vec))));

ALWAYS_INLINE int16_vec int16_splat(int16_t value) {
  return (int16_vec){0} + value;
}

ALWAYS_INLINE int16_vec int16_load(const void *from) {
  return (int16_vec)vec_load(from);
}

ALWAYS_INLINE void int16_store(void *to, int16_vec value) {
  vec_store(to, (vec)value);
}

/* The low half of each product. */
ALWAYS_INLINE int16_vec int16_multiply_low(int16_vec a, int16_vec b) {
  return (int16_vec)((uint16_vec)a * (uint16_vec)b);
}

/* A vector as pairs of 16-bit lanes, and as one 32-bit sum for each pair. */
enum { PAIR_LANES = INT16_LANES / 2 };

typedef int32_t pair_sums __attribute__((vector_size(sizeof(vec))));

#endif
