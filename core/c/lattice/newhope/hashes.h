/* NewHope's uses of SHAKE256 on one input. */
#ifndef LATTICE_NEWHOPE_HASHES_H
#define LATTICE_NEWHOPE_HASHES_H

#include "lattice/newhope/context.h"

/* The prefixes that version 1.1 added. */
typedef enum {
  NEWHOPE_KEY_SEEDS = 0x01,
  NEWHOPE_CPA_COINS = 0x02,
  NEWHOPE_CCA_MESSAGE = 0x04,
  NEWHOPE_CCA_COINS = 0x08,
} newhope_domain;

/* Writes NEWHOPE_SEED_BYTES. */
void newhope_digest(const newhope_context *context, uint8_t *digest, const uint8_t *input,
                    size_t length);

/* Takes room for `count` seeds, and fills it from `first` and, unless it is NULL, `second`. */
uint8_t *newhope_derive(const newhope_context *context, size_t count, newhope_domain domain,
                        const uint8_t *first, const uint8_t *second);

#endif
