/* Polynomials from seeds, in new room. Each 64 coefficients are one item of a batch of hashes. */
#ifndef LATTICE_NEWHOPE_SAMPLE_H
#define LATTICE_NEWHOPE_SAMPLE_H

#include "lattice/newhope/context.h"

/* GenA. Its time depends on the seed, which must be public. */
int16_t *newhope_sample_uniform(const newhope_context *context, const uint8_t *seed);

int16_t *newhope_sample_noise(const newhope_context *context, const uint8_t *seed, uint8_t nonce);

#endif
