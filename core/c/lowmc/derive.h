/* Draws a LowMC instance from the Grain stream and turns it into a circuit
 * (format.md, section 2). */
#ifndef LOWMC_DERIVE_H
#define LOWMC_DERIVE_H

#include "backend/backend.h"
#include "base/arena.h"
#include "lowmc/circuit.h"

/* Takes what lowmc_derive() would take from `space`, and does nothing else. */
void lowmc_measure_derivation(const lowmc_shape *shape, arena *space);

/* Fills the circuit's matrices. `discarded` says how many singular draws come before each
 * linear matrix and then each key matrix, which saves testing their rank. */
void lowmc_derive(const lowmc_circuit *circuit, const uint8_t *discarded,
                  const picnic_backend *backend, arena *space);

#endif
