/* Each scheme's operations. A list ends with one that has no name. */
#ifndef LATTICE_OPERATIONS_H
#define LATTICE_OPERATIONS_H

#include "interface/lattice.h"

extern const picnic_lattice_operation ntt_operations[];
extern const picnic_lattice_operation newhope_operations[];
extern const picnic_lattice_operation bcns_operations[];
extern const picnic_lattice_operation swifftx_operations[];

#endif
