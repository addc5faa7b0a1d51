/* Verifications of one set that share their challenge hashes, kept from call to call. Steps out of
 * order are PICNIC_INVALID_ARGUMENT. */
#ifndef NODE_BATCH_H
#define NODE_BATCH_H

#include "interface/core.h"

/* Starts as all zeros. Its owner frees `memory`. */
typedef struct {
  uint8_t *memory;
  size_t memory_bytes;
  const picnic_set *set;
  size_t capacity;
  size_t started;
  size_t finished;
} verify_batch;

/* Forgets the last batch, and makes room for `capacity` signatures. */
picnic_status batch_open(verify_batch *batch, unsigned id, uint8_t capacity);

/* The signature joins the batch only if this gives PICNIC_OK. The key must not be empty. */
picnic_status batch_start(verify_batch *batch, const picnic_resources *resources,
                          picnic_bytes signature, picnic_bytes public_key);

/* The verdict on the next one that joined. */
picnic_status batch_finish(verify_batch *batch, const picnic_message *message);

#endif
