#include "lattice/operations.h"

const lattice_operation swifftx_operations[] = {{0}};
