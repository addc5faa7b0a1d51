/* The constants and the workspace of one JavaScript thread, or of one job. Threads share nothing.
 */
#ifndef NODE_MEMORY_H
#define NODE_MEMORY_H

#include "batch.h"

/* Starts as all zeros. */
typedef struct {
  picnic_constants *constants[PICNIC_MAX_SET_ID + 1];
  void *workspace;
  size_t workspace_bytes;
  verify_batch batch;
} thread_memory;

/* Whether the workspace now has at least this many bytes. */
bool thread_memory_reserve(thread_memory *memory, size_t bytes);

/* picnic_workspace_bytes or picnic_verify_workspace_bytes. */
typedef size_t workspace_size(const picnic_set *set);

/* Makes ready for an operation on the set with this id, deriving its constants at first use. */
picnic_status thread_memory_prepare(thread_memory *memory, picnic_resources *resources,
                                    const picnic_backend *backend, unsigned id,
                                    workspace_size *size_for);

void thread_memory_release(thread_memory *memory);

#endif
