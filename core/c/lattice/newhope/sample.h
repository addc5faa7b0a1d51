/* Polynomials from seeds. Each block of 64 coefficients is one item of a batch of hashes. */
#ifndef LATTICE_NEWHOPE_SAMPLE_H
#define LATTICE_NEWHOPE_SAMPLE_H

#include "lattice/newhope/context.h"

/* GenA. Its time depends on the seed, which must be public. */
void newhope_sample_uniform(const newhope_context *context, int16_t *poly, const uint8_t *seed);

void newhope_sample_noise(const newhope_context *context, int16_t *poly, const uint8_t *seed,
                          uint8_t nonce);

#endif
