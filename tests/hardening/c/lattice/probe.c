/* With the argument "wiping", calls on secrets run on a stack of their own. */
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>

#include "../traces.h"
#include "base/secrets.h"
#include "interface/lattice.h"

struct lattice_probe {
  picnic_lattice_call blank_call;
  bool checks_wiping;
};

/* makecontext() passes no pointers. */
static struct {
  const picnic_lattice_operation *operation;
  picnic_lattice_call call;
  picnic_status status;
} pending;

static void run_pending(void) {
  pending.status = pending.operation->run(&pending.call);
}

static const picnic_lattice_operation *find_operation(const char *name) {
  for (size_t index = 0;; index++) {
    const picnic_lattice_operation *operation = picnic_lattice_operation_at(index);
    if (!operation) {
      abort();
    }
    if (strcmp(operation->name, name) == 0) {
      return operation;
    }
  }
}

picnic_status probe_call(const lattice_probe *probe, const char *operation,
                         const probe_buffer *buffers, size_t count) {
  pending.operation = find_operation(operation);
  pending.call = probe->blank_call;
  picnic_room *const copies = pending.call.buffers;
  bool has_secret = false;
  for (size_t i = 0; i < count; i++) {
    copies[i] = (picnic_room){exact_copy(buffers[i].data, buffers[i].length), buffers[i].length};
    CLASSIFY(copies[i].data, buffers[i].is_secret ? copies[i].length : 0);
    has_secret |= buffers[i].is_secret;
  }

  const bool checks_wiping = probe->checks_wiping && has_secret;
  if (checks_wiping) {
    expect_no_traces(run_pending, pending.call.workspace, PICNIC_LATTICE_WORKSPACE_BYTES);
  } else {
    run_pending();
  }

  for (size_t i = 0; i < count; i++) {
    /* The test itself goes on to compare the results. */
    DECLASSIFY(copies[i].data, copies[i].length);
    if (checks_wiping && buffers[i].is_secret) {
      expect_not_on_stack(copies[i].data, copies[i].length);
    }
    memcpy(buffers[i].data, copies[i].data, copies[i].length);
    free_exact(copies[i].data);
  }
  return pending.status;
}

void probe_short_buffers(const lattice_probe *probe, const char *operation,
                         const probe_buffer *buffers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    probe_buffer changed[PICNIC_LATTICE_MAX_BUFFERS];
    memcpy(changed, buffers, count * sizeof *buffers);
    changed[i].length--;
    CHECK(probe_call(probe, operation, changed, count) == PICNIC_INVALID_ARGUMENT);
  }
}

int main(int argc, char **argv) {
  picnic_named_backend backends[PICNIC_MAX_BACKENDS];
  const size_t count = picnic_native_backends(backends);
  void *const workspace = aligned_alloc(PICNIC_ALIGNMENT, PICNIC_LATTICE_WORKSPACE_BYTES);
  for (size_t i = 0; i < count; i++) {
    const picnic_backend *backend = backends[i].backend;
    const lattice_probe probe = {
        .blank_call = {.backend = backend,
                       .kernels = picnic_lattice_native_kernels(backend),
                       .workspace = workspace},
        .checks_wiping = argc > 1 && strcmp(argv[1], "wiping") == 0,
    };
    exercise_ntt(&probe);
    exercise_newhope(&probe);
    exercise_bcns(&probe);
    exercise_swifftx(&probe);
    printf("%s\n", backends[i].name);
  }
  free(workspace);
  return EXIT_SUCCESS;
}
