/* What signatures.c needs from the host, and from the file that provides the parameter sets. That
 * file also exports `prepare`, which must succeed before each operation that takes an id. */
#ifndef WASM_SIGNATURES_H
#define WASM_SIGNATURES_H

#include "module.h"

/* Copies the message's next bytes to `to`, and returns how many: `capacity`, until the end is
 * near. Index 0 starts again. */
__attribute__((import_module("host"), import_name("read_message"))) size_t
read_message(size_t index, uint8_t *to, size_t capacity);

picnic_resources resources_for(unsigned id);

/* Room for the longest signature of the set that was prepared last. */
uint8_t *EXPORT(signature_buffer)(void);

#endif
