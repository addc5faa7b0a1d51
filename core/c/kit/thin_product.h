/* Matrix products on wires, for the shapes that the backend's large tables do not suit. As there,
 * tables are built from the secret wires and indexed by the public matrix. */
#ifndef KIT_THIN_PRODUCT_H
#define KIT_THIN_PRODUCT_H

#include "backend/backend.h"

/* sums += matrix * inputs, by the quickest way for its shape. The rest is as for add_product. */
void add_any_product(const picnic_backend *backend, wire *sums, const bit_matrix *matrix,
                     const wire *inputs, wire *scratch);

#endif
