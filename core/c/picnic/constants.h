/* A set's LowMC constants, derived at run time because they would not compress. */
#ifndef PICNIC_CONSTANTS_H
#define PICNIC_CONSTANTS_H

#include "base/arena.h"
#include "picnic/sets.h"

struct picnic_constants {
  /* NULL unless the matrices passed their check. */
  const picnic_set *set;
  lowmc_circuit circuit;
};

/* Takes from `space` what picnic_derive_constants() takes from its workspace. */
void measure_derivation(const picnic_set *set, arena *space);

#endif
