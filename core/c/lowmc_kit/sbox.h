/* LowMC's S-box in either direction, on words of independent bits. */
#ifndef LOWMC_KIT_SBOX_H
#define LOWMC_KIT_SBOX_H

#include <stdbool.h>

#include "lowmc/sbox.h"

enum { SBOX_XOR_GATES = 5 };

/* The inverse has the same AND gates, and differs by two linear terms. */
ALWAYS_INLINE void apply_sbox(uint64_t outputs[SBOX_BITS], const uint64_t inputs[SBOX_BITS],
                              bool is_inverse) {
  uint64_t products[SBOX_BITS];
  sbox_products(products, inputs);
  sbox_outputs(outputs, inputs, products);
  if (is_inverse) {
    outputs[1] ^= inputs[2];
    outputs[2] ^= inputs[1];
  }
}

#endif
