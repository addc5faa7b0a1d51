/* The parameter sets. Letters in comments are those of docs/internals/format.md, section 1. */
#ifndef PICNIC_SETS_H
#define PICNIC_SETS_H

#include "interface/core.h"
#include "lowmc/circuit.h"

enum {
  SALT_BYTES = 32,
  /* The twelve sets need 64, and the kit's experimental ones this. */
  MAX_DIGEST_BYTES = 256,
  EXPERIMENTAL_SET_ID = 0,
};

typedef enum { PROOF_FIAT_SHAMIR, PROOF_UNRUH, PROOF_KKW } proof_system;

typedef enum {
  LOWMC_128_20,
  LOWMC_192_30,
  LOWMC_256_38,
  LOWMC_129_4,
  LOWMC_192_4,
  LOWMC_255_4,
} lowmc_instance;

struct picnic_set {
  uint8_t id;
  proof_system proof;
  lowmc_instance instance;
  lowmc_shape cipher;
  size_t repetitions;  /* T */
  size_t seed_bytes;   /* Z */
  size_t digest_bytes; /* D */
  size_t block_bytes;  /* B */
  size_t gate_bytes;   /* A: a bit for each AND gate */
  /* For picnic3: u, and the most nodes that opening u leaves can take. */
  size_t opened_repetitions;
  size_t max_opening_nodes;
};

#endif
