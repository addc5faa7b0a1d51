/* The two Keccak permutations, bare. */
#ifndef FLOOR_PERMUTATIONS_H
#define FLOOR_PERMUTATIONS_H

#include <stddef.h>

/* Each permutes `count` states in all. `count` is a multiple of eight. */
void permute_single(size_t count);
void permute_lanes(size_t count);

#endif
