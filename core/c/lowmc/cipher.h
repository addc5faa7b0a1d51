/* One LowMC encryption in constant time, keeping the values that a proof about it needs. */
#ifndef LOWMC_CIPHER_H
#define LOWMC_CIPHER_H

#include "base/arena.h"
#include "lowmc/circuit.h"

typedef struct {
  /* For each row of the circuit, 0 or 1: what the plaintext and the round constants add. */
  uint8_t *public_terms;
  /* For each gate number, 0 or 1: the S-box input. Secret. */
  uint8_t *sbox_inputs;
  /* A bit string with the result of each AND gate. Secret. */
  uint8_t *products;
  uint8_t *ciphertext;
  /* Scratch: a word for each row whose parity is the row's value, and one bit a byte. */
  uint32_t *sums;
  uint8_t *columns;
} lowmc_trace;

void lowmc_trace_lay_out(lowmc_trace *trace, const lowmc_shape *shape, arena *space);

/* Fills `public_terms`, which is all that a verifier can know. */
void lowmc_add_plaintext(const lowmc_trace *trace, const lowmc_circuit *circuit,
                         const uint8_t *plaintext);

/* Starts a bit-sliced run: each row gets its public term in these lanes, and 0 in the others. */
void lowmc_spread_public_terms(wire *rows, size_t width, const lowmc_trace *trace,
                               const lowmc_shape *shape, const wire *lanes);

/* Fills the rest of the trace, after lowmc_add_plaintext(). */
void lowmc_encrypt(const lowmc_trace *trace, const lowmc_circuit *circuit, const uint8_t *key);

#endif
