/* The lattice schemes of the C library, which check their callers' arguments. */
#include "include/lattice.h"

#include <string.h>

#include "interface/arguments.h"
#include "interface/lattice.h"

const char *picnic_lattice_name_at(size_t index) {
  const picnic_lattice_operation *operation = picnic_lattice_operation_at(index);
  return operation ? operation->name : NULL;
}

static const picnic_lattice_operation *operation_named(const char *name) {
  const picnic_lattice_operation *operation = picnic_lattice_operation_at(0);
  for (size_t index = 1; operation && strcmp(operation->name, name) != 0; index++) {
    operation = picnic_lattice_operation_at(index);
  }
  return operation;
}

picnic_status picnic_lattice_run(const char *name, const picnic_backend *backend,
                                 picnic_room workspace, const picnic_room *buffers, size_t count) {
  const picnic_lattice_operation *operation = name ? operation_named(name) : NULL;
  if (!operation || !backend || !workspace.data || workspace.length < PICNIC_LATTICE_ROOM_BYTES ||
      !buffers || count > PICNIC_LATTICE_MAX_BUFFERS) {
    return PICNIC_INVALID_ARGUMENT;
  }
  picnic_lattice_call call = {.backend = backend,
                              .kernels = picnic_lattice_native_kernels(backend),
                              .workspace = aligned_up(workspace.data)};
  for (size_t i = 0; i < count; i++) {
    if (!is_present(bytes_in(buffers[i])) || overlap(bytes_in(buffers[i]), bytes_in(workspace))) {
      return PICNIC_INVALID_ARGUMENT;
    }
    call.buffers[i] = buffers[i];
  }
  return operation->run(&call);
}
