/* SWIFFT and the SWIFFTX compression function, on one block. Both index tables by their input. */
#ifndef LATTICE_SWIFFTX_COMPRESS_H
#define LATTICE_SWIFFTX_COMPRESS_H

#include "lattice/kernel/swifft_types.h"

typedef struct {
  swifft_matrix spectra;
  swifft_elements sums[SWIFFT_MATRICES];
  /* The input of the second layer. */
  uint8_t middle[SWIFFT_INPUT_BYTES];
  /* The hash's next block, and its digest at full length. */
  uint8_t block[SWIFFT_INPUT_BYTES];
  uint8_t digest[SWIFFT_FINAL_BYTES];
  const swifft_kernels *kernels;
} swifftx_workspace;

/* The result lies in the workspace. `matrix` is below SWIFFT_MATRICES. */
const swifft_elements *swifft_evaluate(swifftx_workspace *space, const uint8_t *input,
                                       size_t matrix);

/* Writes SWIFFT_OUTPUT_BYTES. */
void swifft_encode(uint8_t *output, const swifft_elements *elements);

/* From SWIFFT_INPUT_BYTES to SWIFFT_OUTPUT_BYTES, which may overlap. */
void swifftx_compress(swifftx_workspace *space, uint8_t *output, const uint8_t *input);

#endif
