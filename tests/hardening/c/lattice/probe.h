/* Each scheme exercises its operations through a probe, which watches every call: with Valgrind,
 * for what it leaves behind, or with the sanitizers. */
#ifndef TESTS_LATTICE_PROBE_H
#define TESTS_LATTICE_PROBE_H

#include "../harness.h"

typedef struct lattice_probe lattice_probe;

/* A secret is marked for Valgrind during the call, and searched for afterwards. Mark secret
 * outputs too. */
typedef struct {
  void *data;
  size_t length;
  bool is_secret;
} probe_buffer;

/* Runs the operation on exact, misaligned copies of the buffers, and copies them back. */
picnic_status probe_call(const lattice_probe *probe, const char *operation,
                         const probe_buffer *buffers, size_t count);

/* Checks that the operation refuses each buffer in turn when it is a byte short. */
void probe_short_buffers(const lattice_probe *probe, const char *operation,
                         const probe_buffer *buffers, size_t count);

/* Each calls all of its scheme's operations, failing calls too, and CHECKs the results. */
void exercise_ntt(const lattice_probe *probe);
void exercise_newhope(const lattice_probe *probe);
void exercise_bcns(const lattice_probe *probe);
void exercise_swifftx(const lattice_probe *probe);

#endif
