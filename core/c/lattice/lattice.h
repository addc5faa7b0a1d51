/* The lattice schemes: number-theoretic transforms, NewHope, BCNS and SWIFFTX.
 *
 * Every operation has the same form, so that one piece of glue serves them all. Like the rest of
 * the core they allocate nothing, do no I/O and keep no state. */
#ifndef LATTICE_LATTICE_H
#define LATTICE_LATTICE_H

#include "include/picnic.h"

enum { LATTICE_MAX_BUFFERS = 8, LATTICE_WORKSPACE_BYTES = 1 << 17 };

typedef struct lattice_kernels lattice_kernels;

/* At any alignment, and of a length that nobody has checked yet. */
typedef struct {
  uint8_t *data;
  size_t length;
} lattice_buffer;

typedef struct {
  const picnic_backend *backend;
  const lattice_kernels *kernels;
  /* LATTICE_WORKSPACE_BYTES at PICNIC_ALIGNMENT, with any contents. No secret is left in it. */
  void *workspace;
  /* The outputs and then the inputs. The rest are empty. */
  lattice_buffer buffers[LATTICE_MAX_BUFFERS];
} lattice_call;

typedef struct {
  const char *name;
  /* A buffer of a wrong length is PICNIC_INVALID_ARGUMENT. */
  picnic_status (*run)(const lattice_call *call);
} lattice_operation;

/* NULL past the last one. */
const lattice_operation *lattice_operation_at(size_t index);

/* The kernels for the same instruction set as one of picnic_native_backends(). */
const lattice_kernels *lattice_native_kernels(const picnic_backend *backend);

#endif
