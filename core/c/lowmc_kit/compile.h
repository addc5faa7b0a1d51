/* Draws a LowMC instance of any shape from the Grain stream, and compiles it by one of three
 * methods that give the same cipher. */
#ifndef LOWMC_KIT_COMPILE_H
#define LOWMC_KIT_COMPILE_H

#include "lowmc/circuit.h"
#include "lowmc_kit/layer.h"

typedef enum { METHOD_PLAIN, METHOD_REDUCED_KEYS, METHOD_REDUCED } lowmc_method;

/* The caller has checked it: no size is zero, and the S-boxes fit in the block. */
typedef struct {
  lowmc_shape shape;
  size_t key_bits;
  /* Zero unless the linear layers are Feistel networks. */
  size_t branch_bits;
  bool has_invertible_corner;
  lowmc_method method;
} lowmc_design;

void compile_cipher(program *code, allocator *allocate, const lowmc_design *design);

/* The stream's first linear layer, as a program without a key. */
void compile_layer(program *code, allocator *allocate, const layer_design *design);

#endif
