/* ZKB++ signatures over any instance whose key is as long as its block. For research only. */
#ifndef LOWMC_KIT_EXPERIMENTAL_H
#define LOWMC_KIT_EXPERIMENTAL_H

#include "lowmc_kit/sliced.h"
#include "picnic/constants.h"

typedef struct {
  picnic_set set;
  picnic_constants constants;
  /* For the functions of picnic.h. */
  picnic_resources resources;
} experimental_scheme;

/* The runner's program is a cipher of this shape, with at least 64 bits and 64 AND gates. The
 * scheme points into itself, so it must stay where it is. */
void experimental_prepare(experimental_scheme *scheme, const sliced_runner *runner,
                          const lowmc_shape *shape, size_t repetitions);

#endif
