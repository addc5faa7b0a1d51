/* Matrix products on packed cells, for one block. They take constant time. */
#ifndef LOWMC_KIT_PACKED_PRODUCT_H
#define LOWMC_KIT_PACKED_PRODUCT_H

#include "lowmc_kit/program.h"

/* Both add matrix * (the cells at `from`) to the cells at `to`, which lie apart from those.
 * `strips` is scratch, with a word for each strip of the matrix. */
void add_product_by_rows(uint64_t *cells, size_t to, size_t from, const bit_matrix *matrix,
                         uint32_t *strips);

/* Needs `map->columns`, laid out for this `to`. */
void add_product_by_columns(uint64_t *cells, size_t to, size_t from, const linear_map *map);

#endif
