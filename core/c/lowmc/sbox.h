/* LowMC's S-box, on one bit or on a word of lanes (format.md, section 2). Arrays are indexed by
 * offset in the box. */
#ifndef LOWMC_SBOX_H
#define LOWMC_SBOX_H

#include "kernel/types.h"

enum { SBOX_BITS = 3 };

/* The inputs are c, b, a, and the AND gates are ab, bc, ca. These are a gate's two inputs. */
ALWAYS_INLINE size_t gate_left(size_t gate) {
  return 2 - gate;
}

ALWAYS_INLINE size_t gate_right(size_t gate) {
  return (4 - gate) % SBOX_BITS;
}

/* The output that a gate feeds. */
ALWAYS_INLINE size_t gate_output(size_t gate) {
  return (SBOX_BITS - gate) % SBOX_BITS;
}

/* One word of a box's three wires, which are `width` apart. */
ALWAYS_INLINE void load_box(uint64_t bits[SBOX_BITS], const wire *box, size_t width, size_t word) {
  UNROLL
  for (size_t i = 0; i < SBOX_BITS; i++) {
    bits[i] = box[i * width].words[word];
  }
}

ALWAYS_INLINE void store_box(wire *box, size_t width, size_t word, const uint64_t bits[SBOX_BITS]) {
  UNROLL
  for (size_t i = 0; i < SBOX_BITS; i++) {
    box[i * width].words[word] = bits[i];
  }
}

ALWAYS_INLINE void sbox_products(uint64_t products[SBOX_BITS], const uint64_t inputs[SBOX_BITS]) {
  UNROLL
  for (size_t gate = 0; gate < SBOX_BITS; gate++) {
    products[gate] = inputs[gate_left(gate)] & inputs[gate_right(gate)];
  }
}

/* The rest of the box is linear, so it applies to each share of a shared value on its own. */
ALWAYS_INLINE void sbox_outputs(uint64_t outputs[SBOX_BITS], const uint64_t inputs[SBOX_BITS],
                                const uint64_t products[SBOX_BITS]) {
  const uint64_t c = inputs[0];
  const uint64_t b = inputs[1];
  const uint64_t a = inputs[2];
  const uint64_t ab = products[0];
  const uint64_t bc = products[1];
  const uint64_t ca = products[2];
  outputs[0] = a ^ b ^ c ^ ab;
  outputs[1] = a ^ b ^ ca;
  outputs[2] = a ^ bc;
}

#endif
