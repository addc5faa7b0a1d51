/* The inverses of K[0] and of the linear layers, for running LowMC backwards. Only for circuits
 * with a full S-box layer, whose round matrices are the linear layers themselves. */
#ifndef LOWMC_INVERSE_H
#define LOWMC_INVERSE_H

#include "base/arena.h"
#include "lowmc/circuit.h"

/* The inverses take this many words, directly after the circuit's own. */
size_t lowmc_inverse_words(const lowmc_shape *shape);

bit_matrix lowmc_inverse_key_matrix(const lowmc_circuit *circuit);
bit_matrix lowmc_inverse_round_matrix(const lowmc_circuit *circuit, size_t round);

/* Takes what lowmc_derive_inverses() would take from `space`, and does nothing else. */
void lowmc_measure_inversion(const lowmc_shape *shape, arena *space);

void lowmc_derive_inverses(const lowmc_circuit *circuit, arena *space);

#endif
