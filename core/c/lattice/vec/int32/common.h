/* A vector as 32-bit lanes, through the compiler's vector types. portable.h states the contract. */
#ifndef LATTICE_VEC_INT32_COMMON_H
#define LATTICE_VEC_INT32_COMMON_H

enum { INT32_LANES = 2 * VEC_LANES };

typedef int32_t int32_vec __attribute__((vector_size(sizeof(vec))));
typedef uint32_t uint32_vec __attribute__((vector_size(sizeof(vec))));

ALWAYS_INLINE uint32_vec uint32_splat(uint32_t value) {
  return (uint32_vec){0} + value;
}

ALWAYS_INLINE uint32_vec uint32_load(const void *from) {
  return (uint32_vec)vec_load(from);
}

ALWAYS_INLINE void uint32_store(void *to, uint32_vec value) {
  vec_store(to, (vec)value);
}

ALWAYS_INLINE uint32_vec uint32_less(uint32_vec a, uint32_vec b) {
  return (uint32_vec)((int32_vec)a < (int32_vec)b);
}

#endif
