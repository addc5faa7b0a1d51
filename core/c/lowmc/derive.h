/* Draws a LowMC instance from the Grain stream and turns it into a circuit
 * (format.md, section 2). */
#ifndef LOWMC_DERIVE_H
#define LOWMC_DERIVE_H

#include "backend/backend.h"
#include "base/arena.h"
#include "lowmc/circuit.h"
#include "lowmc/grain.h"

/* What is known beforehand of where an instance lies in the stream. */
typedef struct {
  /* How many singular draws come before each linear matrix and then each key matrix, which saves
   * testing their rank. */
  const uint8_t *discarded;
  /* Where the round constants start, which saves passing over the linear matrices to find them. */
  grain_register after_linear;
} lowmc_landmarks;

/* Takes what lowmc_derive() would take from `space`, and does nothing else. */
void lowmc_measure_derivation(const lowmc_shape *shape, arena *space);

/* Fills the circuit's matrices. */
void lowmc_derive(const lowmc_circuit *circuit, const lowmc_landmarks *landmarks,
                  const picnic_backend *backend, arena *space);

#endif
