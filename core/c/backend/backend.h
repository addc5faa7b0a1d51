/* The kernels, compiled for one instruction set. Sizes, indices and matrices are public;
 * everything else may be secret, and is left on the stack for wipe_stack(). */
#ifndef BACKEND_BACKEND_H
#define BACKEND_BACKEND_H

#include "interface/core.h"
#include "kernel/types.h"

struct picnic_backend {
  void (*keccak)(uint64_t state[KECCAK_WORDS]);

  /* For each item, hashes the fields in order into that item's output, with the SHAKE of this
   * rate in bytes. An output may overwrite its own item's inputs, but no other item's.
   * `rider` may be NULL, and may be left waiting. */
  void (*shake_batch)(size_t rate, const string_array *outputs, const selection *batch,
                      const hash_field *fields, size_t field_count, passenger *rider);

  /* In each word of the wires 0, width, ..., 63 * width, swaps bit i of wire j with bit j of
   * wire i. Words past the first `lanes` lanes may be skipped. */
  void (*transpose)(wire *wires, size_t width, size_t lanes);

  /* sums += matrix * inputs, for rows of 1 or 2 wires. The two must not overlap. `scratch` has
   * width * PRODUCT_SCRATCH_WIRES wires. */
  void (*add_product)(wire *sums, const bit_matrix *matrix, const wire *inputs, size_t width,
                      wire *scratch);

  /* Each record has whole blocks from `input_offset` to its end. Absorbs them into a new sponge,
   * and adds that sponge's state to the words at the record's start. */
  void (*start_sponges)(size_t rate, const string_array *records, size_t count,
                        size_t input_offset);

  /* For KT256: the permutation with twelve rounds, and the chaining value of each whole leaf. */
  void (*turbo_keccak)(uint64_t state[KECCAK_WORDS]);
  void (*turbo_leaves)(const string_array *chaining_values, const uint8_t *leaves, size_t count);
};

extern const picnic_backend picnic_backend_portable;
extern const picnic_backend picnic_backend_simd128;
extern const picnic_backend picnic_backend_sse2;
extern const picnic_backend picnic_backend_avx2;
extern const picnic_backend picnic_backend_avx512;
extern const picnic_backend picnic_backend_avx512_narrow;
extern const picnic_backend picnic_backend_neon;
extern const picnic_backend picnic_backend_neon_sha3;

#endif
