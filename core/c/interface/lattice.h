/* What the lattice schemes offer to the library, the addon and the WebAssembly module. Every
 * operation has the same form, so that one piece of glue serves them all. */
#ifndef INTERFACE_LATTICE_H
#define INTERFACE_LATTICE_H

#include "include/lattice.h"
#include "interface/core.h"

enum { PICNIC_LATTICE_WORKSPACE_BYTES = PICNIC_LATTICE_ROOM_BYTES - PICNIC_ALIGNMENT };

typedef struct picnic_lattice_kernels picnic_lattice_kernels;

typedef struct {
  const picnic_backend *backend;
  const picnic_lattice_kernels *kernels;
  /* PICNIC_LATTICE_WORKSPACE_BYTES at PICNIC_ALIGNMENT, with any contents. No secret is left in it.
   */
  void *workspace;
  /* The outputs and then the inputs, of lengths that nobody has checked yet. The rest are empty. */
  picnic_room buffers[PICNIC_LATTICE_MAX_BUFFERS];
} picnic_lattice_call;

typedef struct {
  const char *name;
  /* A buffer of a wrong length is PICNIC_INVALID_ARGUMENT. */
  CHECKED picnic_status (*run)(const picnic_lattice_call *call);
} picnic_lattice_operation;

/* NULL past the last one. */
const picnic_lattice_operation *picnic_lattice_operation_at(size_t index);

/* The kernels for the same instruction set as one of picnic_native_backends(). */
const picnic_lattice_kernels *picnic_lattice_native_kernels(const picnic_backend *backend);

#endif
