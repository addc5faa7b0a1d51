#include "lattice/operations.h"

const lattice_operation newhope_operations[] = {{0}};
