/* The AVX-512 backend's kernels that are best on half its width: a wire is 256 bits, and narrow
 * registers have a third port. avx512_narrow.c is compiled with the same flags as avx512.c. */
#ifndef BACKEND_AVX512_NARROW_H
#define BACKEND_AVX512_NARROW_H

#include "kernel/types.h"

void avx512_keccak_single(uint64_t state[KECCAK_WORDS]);
void avx512_transpose(wire *wires, size_t width, size_t lanes);
void avx512_add_product(wire *sums, const bit_matrix *matrix, const wire *inputs, size_t width,
                        wire *scratch);

#endif
