/* A vector as pairs of 16-bit lanes, and as one 32-bit sum for each pair. */
#ifndef VEC_PAIRS_COMMON_H
#define VEC_PAIRS_COMMON_H

enum { PAIR_LANES = INT16_LANES / 2 };

typedef int32_t pair_sums __attribute__((vector_size(sizeof(vec))));

#endif
