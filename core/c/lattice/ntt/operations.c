#include "lattice/operations.h"

const lattice_operation ntt_operations[] = {{0}};
