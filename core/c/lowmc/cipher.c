#include "lowmc/cipher.h"

#include "lowmc/sbox.h"

void lowmc_trace_lay_out(lowmc_trace *trace, const lowmc_shape *shape, arena *space) {
  trace->public_terms = arena_take(space, lowmc_rows(shape));
  trace->sbox_inputs = arena_take(space, lowmc_gates(shape));
  trace->products = arena_take(space, divide_up(lowmc_gates(shape), 8));
  trace->ciphertext = arena_take(space, divide_up(shape->block_bits, 8));
  trace->sums = arena_take(space, lowmc_rows(shape) * sizeof(uint32_t));
  trace->columns = arena_take(space, shape->block_bits + 1);
}

static uint8_t parity(uint32_t word) {
  UNROLL
  for (unsigned shift = 16; shift > 0; shift /= 2) {
    word ^= word >> shift;
  }
  return word & 1U;
}

static void spread_bits(uint8_t *spread, const uint8_t *bits, size_t count) {
  for (size_t i = 0; i < count; i++) {
    spread[i] = (uint8_t)get_bit(bits, i);
  }
}

/* Eight rows at a time, which compilers make vectors. */
static NEVER_INLINE void add_masked(uint32_t *restrict sums, const uint32_t *restrict strip,
                                    size_t rows, uint32_t mask) {
  enum { STEP = 8 };
  for (; rows >= STEP; rows -= STEP, sums += STEP, strip += STEP) {
    UNROLL
    for (size_t row = 0; row < STEP; row++) {
      sums[row] ^= strip[row] & mask;
    }
  }
  for (size_t row = 0; row < rows; row++) {
    sums[row] ^= strip[row] & mask;
  }
}

static NEVER_INLINE void add_columns(uint32_t *sums, bit_matrix matrix, const uint8_t *columns) {
  const uint32_t *strip = matrix.strips;
  for (size_t first = 0; first < matrix.columns; first += STRIP_COLUMNS) {
    uint32_t chosen = 0;
    for (size_t i = 0; i < min_size(STRIP_COLUMNS, matrix.columns - first); i++) {
      chosen |= (uint32_t)columns[first + i] << i;
    }
    add_masked(sums, strip, matrix.rows, chosen);
    strip += matrix.rows;
  }
}

void lowmc_add_plaintext(const lowmc_trace *trace, const lowmc_circuit *circuit,
                         const uint8_t *plaintext) {
  const lowmc_shape *shape = &circuit->shape;
  memset(trace->sums, 0, lowmc_rows(shape) * sizeof(uint32_t));
  spread_bits(trace->columns, plaintext, shape->block_bits);
  trace->columns[shape->block_bits] = 1;
  add_columns(trace->sums, lowmc_plaintext_matrix(circuit), trace->columns);
  for (size_t row = 0; row < lowmc_rows(shape); row++) {
    trace->public_terms[row] = parity(trace->sums[row]);
  }
}

void lowmc_spread_public_terms(wire *rows, size_t width, const lowmc_trace *trace,
                               const lowmc_shape *shape, const wire *lanes) {
  const wire term_of_bit[2] = {{{0}}, *lanes};
  const uint8_t *const terms = trace->public_terms;
  const size_t count = lowmc_rows(shape);
  for (size_t row = 0; row < count; row++) {
    rows[row * width] = term_of_bit[terms[row]];
  }
}

static void apply_sbox(const lowmc_trace *trace, size_t first_gate, uint8_t *columns) {
  uint64_t inputs[SBOX_BITS];
  uint64_t products[SBOX_BITS];
  uint64_t outputs[SBOX_BITS];
  for (size_t i = 0; i < SBOX_BITS; i++) {
    inputs[i] = trace->sbox_inputs[first_gate + i] = parity(trace->sums[first_gate + i]);
  }
  sbox_products(products, inputs);
  sbox_outputs(outputs, inputs, products);
  for (size_t i = 0; i < SBOX_BITS; i++) {
    xor_bit(trace->products, first_gate + i, (unsigned)products[i]);
    columns[i] = (uint8_t)outputs[i];
  }
}

void lowmc_encrypt(const lowmc_trace *trace, const lowmc_circuit *circuit, const uint8_t *key) {
  const lowmc_shape *shape = &circuit->shape;
  const size_t round_gates = lowmc_round_gates(shape);
  memset(trace->products, 0, divide_up(lowmc_gates(shape), 8));
  memset(trace->ciphertext, 0, divide_up(shape->block_bits, 8));

  spread_bits(trace->columns, key, shape->block_bits);
  add_columns(trace->sums, lowmc_key_matrix(circuit), trace->columns);
  for (size_t round = 0; round < shape->rounds; round++) {
    for (size_t offset = 0; offset < round_gates; offset += SBOX_BITS) {
      apply_sbox(trace, round * round_gates + offset, trace->columns + offset);
    }
    add_columns(trace->sums + (round + 1) * round_gates, lowmc_round_matrix(circuit, round),
                trace->columns);
  }
  for (size_t bit = 0; bit < shape->block_bits; bit++) {
    xor_bit(trace->ciphertext, bit, parity(trace->sums[lowmc_gates(shape) + bit]));
  }
}
