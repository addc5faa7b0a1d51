#include "lattice/operations.h"

const lattice_operation bcns_operations[] = {{0}};
