/* From two nearby polynomials to the same bits. Coefficients are from 0 to q - 1, and bit i of a
 * list is bit i mod 8 of its byte, from the least significant. */
#ifndef LATTICE_BCNS_ROUNDING_H
#define LATTICE_BCNS_ROUNDING_H

#include "lattice/kernel/ntt_types.h"

enum { BCNS_BITS_BYTES = BCNS_N / 8, BCNS_DOUBLING_BYTES = 2 * BCNS_BITS_BYTES };

/* The key bits of `v`, and the hints that let a nearby polynomial give them too. */
void bcns_round(uint8_t *key, uint8_t *hints, const uint32_t *v, const uint8_t *doubling);

void bcns_reconcile(uint8_t *key, const uint32_t *w, const uint8_t *hints);

#endif
