#include "lattice/backend/backend.h"

const lattice_kernels *lattice_native_kernels(const picnic_backend *backend) {
#ifdef __x86_64__
  if (backend == &picnic_backend_avx2) {
    return &lattice_kernels_avx2;
  }
  if (backend == &picnic_backend_sse2) {
    return &lattice_kernels_sse2;
  }
#endif
#ifdef __aarch64__
  if (backend == &picnic_backend_neon) {
    return &lattice_kernels_neon;
  }
#endif
  (void)backend;
  return &lattice_kernels_portable;
}
