/* The Fibonacci Feistel network (Promitzer, section 3.2). The block is 2b branches. A round adds a
 * matrix times branch i to branch b + (i + rotation) mod b, for each i < b, and swaps the halves.
 */
#ifndef LOWMC_KIT_FEISTEL_H
#define LOWMC_KIT_FEISTEL_H

#include "lowmc_kit/program.h"

typedef struct {
  /* b */
  size_t half_branches;
  size_t branch_bits;
  size_t rounds;
  /* Round by round and branch by branch, one below the other. */
  gf2_matrix matrices;
} feistel;

size_t feistel_rounds(size_t half_branches);

/* A branch has at least 4 bits, and the block an even number of them, at least 4. */
feistel feistel_allocate(allocator *allocate, size_t block_bits, size_t branch_bits);

/* `room` is scratch for a matrix of one branch. */
void feistel_draw(const feistel *network, grain *stream, const gf2_matrix *room);

void feistel_compile(program *code, const feistel *network);

/* product = network * matrix, where `product` starts as zeros. This destroys `matrix`. */
void feistel_multiply(const gf2_matrix *product, const feistel *network, const gf2_matrix *matrix);

#endif
