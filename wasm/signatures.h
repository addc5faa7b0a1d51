/* What signatures.c needs from the file that provides the parameter sets. That file also exports
 * `prepare`, which must succeed before each operation that takes an id. */
#ifndef WASM_SIGNATURES_H
#define WASM_SIGNATURES_H

#include "module.h"

picnic_resources resources_for(unsigned id);

/* Room for the longest signature of the set that was prepared last. */
uint8_t *EXPORT(signature_buffer)(void);

#endif
