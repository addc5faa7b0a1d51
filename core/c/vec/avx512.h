/* The vector layer on AVX-512. portable.h and kernel/keccak_registers.h state the contract.
 *
 * It is written in the compiler's vector extensions, so that it also builds, and its bytes can be
 * checked, where the CPU lacks the instructions. */
#ifndef VEC_AVX512_H
#define VEC_AVX512_H

/* Scheduling with an eye on registers spares GCC some copies in Keccak's round. */
#if defined(__AVX512F__) && !defined(__clang__)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "base/bytes.h"

#ifdef __AVX512F__
#include <immintrin.h>
#endif

/* The includer may ask for 4, to have the same instructions on narrower registers. */
#ifndef AVX512_LANES
#define AVX512_LANES 8
#endif

enum { VEC_LANES = AVX512_LANES };
#define VEC_HOLDS_STATE
typedef uint64_t vec __attribute__((vector_size(WORD_BYTES * VEC_LANES)));

ALWAYS_INLINE vec vec_splat(uint64_t word) {
  return (vec){0} + word;
}

ALWAYS_INLINE vec vec_load(const void *from) {
  vec value;
  memcpy(&value, from, sizeof value);
  return value;
}

ALWAYS_INLINE void vec_store(void *to, vec value) {
  memcpy(to, &value, sizeof value);
}

ALWAYS_INLINE vec vec_gather(const uint8_t *const from[VEC_LANES], size_t offset) {
  vec value = vec_splat(load_word(from[0] + offset));
  UNROLL
  for (size_t lane = 1; lane < VEC_LANES; lane++) {
    value[lane] = load_word(from[lane] + offset);
  }
  return value;
}

ALWAYS_INLINE void vec_scatter(uint8_t *const to[VEC_LANES], size_t offset, vec value) {
  UNROLL
  for (size_t lane = 0; lane < VEC_LANES; lane++) {
    store_word(to[lane] + offset, value[lane]);
  }
}

typedef uint64_t vec_pair __attribute__((vector_size(2 * WORD_BYTES)));

/* Two words from each of the strings 0, 2, 4 and so on. */
ALWAYS_INLINE vec load_every_other(const uint8_t *const *from, size_t offset) {
  vec_pair pairs[VEC_LANES / 2];
  UNROLL
  for (size_t i = 0; i < VEC_LANES / 2; i++) {
    memcpy(&pairs[i], from[2 * i] + offset, sizeof(vec_pair));
  }
#if AVX512_LANES == 8
#define FIRST_OF_EACH_PAIR 0, 8, 2, 10, 4, 12, 6, 14
#define SECOND_OF_EACH_PAIR 1, 9, 3, 11, 5, 13, 7, 15
  return __builtin_shufflevector(__builtin_shufflevector(pairs[0], pairs[1], 0, 1, 2, 3),
                                 __builtin_shufflevector(pairs[2], pairs[3], 0, 1, 2, 3), 0, 1, 2,
                                 3, 4, 5, 6, 7);
#else
#define FIRST_OF_EACH_PAIR 0, 4, 2, 6
#define SECOND_OF_EACH_PAIR 1, 5, 3, 7
  return __builtin_shufflevector(pairs[0], pairs[1], 0, 1, 2, 3);
#endif
}

ALWAYS_INLINE void vec_gather_two(vec words[2], const uint8_t *const from[VEC_LANES],
                                  size_t offset) {
  const vec even = load_every_other(from, offset);
  const vec odd = load_every_other(from + 1, offset);
  words[0] = __builtin_shufflevector(even, odd, FIRST_OF_EACH_PAIR);
  words[1] = __builtin_shufflevector(even, odd, SECOND_OF_EACH_PAIR);
}

ALWAYS_INLINE void vec_scatter_two(uint8_t *const to[VEC_LANES], size_t offset,
                                   const vec words[2]) {
  const vec by_parity[2] = {__builtin_shufflevector(words[0], words[1], FIRST_OF_EACH_PAIR),
                            __builtin_shufflevector(words[0], words[1], SECOND_OF_EACH_PAIR)};
  UNROLL
  for (size_t lane = 0; lane < VEC_LANES; lane++) {
    const vec source = by_parity[lane % 2];
    const vec_pair pair = {source[lane / 2 * 2], source[lane / 2 * 2 + 1]};
    memcpy(to[lane] + offset, &pair, sizeof pair);
  }
}

ALWAYS_INLINE vec vec_xor(vec a, vec b) {
  return a ^ b;
}

ALWAYS_INLINE vec vec_and(vec a, vec b) {
  return a & b;
}

ALWAYS_INLINE vec vec_shift_left(vec value, unsigned count) {
  return value << count;
}

ALWAYS_INLINE vec vec_shift_right(vec value, unsigned count) {
  return value >> count;
}

ALWAYS_INLINE vec vec_rotate_left(vec value, unsigned count) {
  return (value << count) | (value >> (64 - count));
}

/* The truth tables of three-input logic. Compilers do not always find these by themselves. */
enum { XOR3_TABLE = 0x96, CHI_TABLE = 0xD2 };

/* MemorySanitizer cannot follow a secret through the intrinsics. */
#if !defined(__AVX512F__) || defined(PICNIC_CHECK_WITH_MSAN)
#define LOGIC(a, b, c, table, plain) (plain)
#elif AVX512_LANES == 8
#define LOGIC(a, b, c, table, plain)                                                               \
  (vec) _mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table)
#else
#define LOGIC(a, b, c, table, plain)                                                               \
  (vec) _mm256_ternarylogic_epi64((__m256i)(a), (__m256i)(b), (__m256i)(c), table)
#endif

ALWAYS_INLINE vec vec_xor3(vec a, vec b, vec c) {
  return LOGIC(a, b, c, XOR3_TABLE, a ^ b ^ c);
}

ALWAYS_INLINE vec vec_chi(vec a, vec b, vec c) {
  return LOGIC(a, b, c, CHI_TABLE, a ^ (~b & c));
}

ALWAYS_INLINE vec vec_theta_rho(vec a, vec left, vec right, unsigned count) {
  const vec sum = vec_xor3(a, left, vec_rotate_left(right, 1));
  return count == 0 ? sum : vec_rotate_left(sum, count);
}

#endif
