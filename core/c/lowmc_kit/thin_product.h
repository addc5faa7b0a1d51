/* Matrix products on wires, for the shapes that the backend's tables do not suit. As there, only
 * the public matrix decides which wires are read. Both add to `sums`. */
#ifndef LOWMC_KIT_THIN_PRODUCT_H
#define LOWMC_KIT_THIN_PRODUCT_H

#include "lowmc_kit/program.h"

enum { NARROW_COLUMNS = 3 };

/* For a map that has its list of ones. */
void add_short_product(wire *sums, const linear_map *map, const wire *inputs);

/* For exactly NARROW_COLUMNS columns. `table` is scratch for all their sums. */
void add_narrow_product(wire *sums, const bit_matrix *matrix, const wire *inputs, wire *table);

#endif
