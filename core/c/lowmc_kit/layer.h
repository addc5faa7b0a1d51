/* One round's linear layer: a dense matrix or a Feistel network. */
#ifndef LOWMC_KIT_LAYER_H
#define LOWMC_KIT_LAYER_H

#include "lowmc_kit/feistel.h"

typedef struct {
  size_t block_bits;
  /* For LowMC-I, the first row and column of the block that must be invertible too. Else 0. */
  size_t invertible_from;
  /* Zero for a dense matrix. */
  size_t branch_bits;
} layer_design;

typedef struct {
  layer_design design;
  gf2_matrix dense;
  feistel network;
  gf2_matrix scratch[2];
} linear_layer;

linear_layer layer_allocate(allocator *allocate, const layer_design *design);

/* Draws the next layer. Drawing from `*start` then gives it again, sooner. */
void layer_draw(const linear_layer *layer, grain *stream, grain *start);

void layer_compile(program *code, const linear_layer *layer);

/* Compiles any invertible matrix of the block's size, with the layer's scratch. */
void layer_compile_matrix(program *code, const linear_layer *layer, const gf2_matrix *matrix);

/* layer * matrix, in `room`. This destroys `matrix`. */
gf2_matrix layer_times(const gf2_matrix *room, const linear_layer *layer, const gf2_matrix *matrix);

#endif
