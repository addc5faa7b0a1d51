#include "library/resources.h"

#include <stdatomic.h>

#include "library/aligned.h"

/* Fresh pages would cost a good part of a signature's time, so this many workspaces are kept. */
enum { SPARE_WORKSPACES = 4 };

typedef struct {
  _Atomic(picnic_constants *) constants;
  _Atomic(void *) spares[SPARE_WORKSPACES];
} set_memory;

static set_memory *memory_of(const picnic_set *set) {
  static set_memory memories[PICNIC_MAX_SET_ID];
  return &memories[picnic_set_id(set) - 1];
}

/* Asking the CPU is slow in a virtual machine. */
const picnic_backend *fastest_backend(void) {
  static _Atomic(const picnic_backend *) fastest;
  if (!atomic_load(&fastest)) {
    picnic_named_backend backends[PICNIC_MAX_BACKENDS];
    picnic_native_backends(backends);
    atomic_store(&fastest, backends[0].backend);
  }
  return atomic_load(&fastest);
}

static void *take_workspace(const picnic_set *set) {
  for (size_t i = 0; i < SPARE_WORKSPACES; i++) {
    void *const spare = atomic_exchange(&memory_of(set)->spares[i], NULL);
    if (spare) {
      return spare;
    }
  }
  return allocate_aligned(picnic_workspace_bytes(set));
}

/* Threads that start together each derive them, and the first to finish wins. */
static picnic_status derive_constants(const picnic_resources *resources, const picnic_set *set) {
  picnic_constants *const constants = allocate_aligned(picnic_constants_bytes(set));
  if (!constants) {
    return PICNIC_OUT_OF_MEMORY;
  }
  const picnic_status status =
      picnic_derive_constants(constants, set, resources->backend, resources->workspace);
  picnic_constants *none = NULL;
  if (status != PICNIC_OK ||
      !atomic_compare_exchange_strong(&memory_of(set)->constants, &none, constants)) {
    free_aligned(constants);
  }
  return status;
}

picnic_status borrow_resources(picnic_resources *resources, const picnic_set *set) {
  *resources = (picnic_resources){.backend = fastest_backend(), .workspace = take_workspace(set)};
  if (!resources->workspace) {
    return PICNIC_OUT_OF_MEMORY;
  }
  const picnic_status status =
      atomic_load(&memory_of(set)->constants) ? PICNIC_OK : derive_constants(resources, set);
  resources->constants = atomic_load(&memory_of(set)->constants);
  return status;
}

void return_resources(const picnic_resources *resources, const picnic_set *set) {
  for (size_t i = 0; i < SPARE_WORKSPACES; i++) {
    void *none = NULL;
    if (atomic_compare_exchange_strong(&memory_of(set)->spares[i], &none, resources->workspace)) {
      return;
    }
  }
  free_aligned(resources->workspace);
}
