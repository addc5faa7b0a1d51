/* The reduced linear layer (Walch, section 3.3).
 *
 * The bits below the S-boxes are only ever used linearly, so they may be kept in any basis. Each
 * round chooses the one in which their own part of the layer is the identity. What is left is a
 * narrow matrix from the S-box bits to them, and a short one from all bits to the S-box bits. */
#ifndef LOWMC_KIT_REDUCTION_H
#define LOWMC_KIT_REDUCTION_H

#include "lowmc_kit/layer.h"

typedef struct {
  size_t sbox_bits;
  /* The true state is this times the program's. */
  gf2_matrix basis;
  gf2_matrix scratch[3];
} reduction;

reduction reduction_start(allocator *allocate, size_t block_bits, size_t sbox_bits);

void reduction_compile(program *code, const reduction *state, const linear_layer *layer);

/* The last layer stays dense, and returns to the true basis. */
void reduction_compile_last(program *code, const reduction *state, const linear_layer *layer);

#endif
