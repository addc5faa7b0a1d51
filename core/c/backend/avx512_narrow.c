#define AVX512_LANES 4
#include "vec/avx512.h"

#include "backend/avx512_kernels.h"
#include "kernel/product.h"
#include "kernel/transpose.h"

/* Three-input logic makes even one lane of a vector faster than the general registers. */
void avx512_keccak_single(uint64_t state[KECCAK_WORDS]) {
  vec words[KECCAK_WORDS];
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    words[i] = (vec){state[i]};
  }
  keccak_in_registers(words, 0);
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    state[i] = words[i][0];
  }
  wipe_upper_registers();
}

void avx512_transpose(wire *wires, size_t width, size_t lanes) {
  transpose_wires(wires, width, lanes);
  wipe_upper_registers();
}

void avx512_add_product(wire *sums, const bit_matrix *matrix, const wire *inputs, size_t width,
                        wire *scratch) {
  add_product(sums, matrix, inputs, width, scratch);
  wipe_upper_registers();
}

const picnic_backend picnic_backend_avx512_narrow = AVX512_KERNELS;
