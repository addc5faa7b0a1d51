/* Each scheme's operations. A list ends with one that has no name. */
#ifndef LATTICE_OPERATIONS_H
#define LATTICE_OPERATIONS_H

#include "lattice/lattice.h"

extern const lattice_operation ntt_operations[];
extern const lattice_operation newhope_operations[];
extern const lattice_operation bcns_operations[];
extern const lattice_operation swifftx_operations[];

#endif
