/* The lattice schemes in WebAssembly. The heap holds the workspace, and then a call's buffers. */
#include "lattice/backend/backend.h"
#include "module.h"

enum { INTERFACE_VERSION = 0x201 };

static picnic_lattice_call call = {
    .backend = BACKEND,
#ifdef __wasm_simd128__
    .kernels = &lattice_kernels_simd128,
#else
    .kernels = &lattice_kernels_portable,
#endif
};

int EXPORT(interface_version)(void) {
  return INTERFACE_VERSION;
}

bool EXPORT(uses_simd)(void) {
  return USES_SIMD;
}

/* NULL past the last one. */
const char *EXPORT(operation_name)(size_t index) {
  return picnic_lattice_operation_at(index) ? picnic_lattice_operation_at(index)->name : NULL;
}

/* Room for the buffers, or NULL if the memory cannot grow. The caller wipes it. */
uint8_t *EXPORT(reserve)(size_t bytes) {
  uint8_t *const start = heap_start() + PICNIC_LATTICE_WORKSPACE_BYTES;
  return grow_memory_to(start + bytes) ? start : NULL;
}

/* The caller writes each buffer's address and length here. */
picnic_room *EXPORT(buffer_table)(void) {
  return call.buffers;
}

picnic_status EXPORT(run)(size_t index) {
  call.workspace = heap_start();
  return picnic_lattice_operation_at(index)->run(&call);
}
