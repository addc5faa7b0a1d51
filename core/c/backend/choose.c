/* The native backends that this CPU can run. The build defines PICNIC_WITHOUT_NAME for a backend
 * whose instructions the compiler lacks. */
#include "backend/backend.h"

#ifdef __x86_64__
#include "backend/cpu_x64.h"
#endif
#ifdef __aarch64__
#include "backend/cpu_arm64.h"
#endif

size_t picnic_native_backends(picnic_named_backend backends[PICNIC_MAX_BACKENDS]) {
  if (!backends) {
    return 0;
  }
  size_t count = 0;
#ifdef __x86_64__
#ifndef PICNIC_WITHOUT_AVX512
  if (runs_avx512_backend()) {
    const picnic_backend *table =
        is_slowed_by_wide_vectors() ? &picnic_backend_avx512_narrow : &picnic_backend_avx512;
    backends[count++] = (picnic_named_backend){"avx512", table};
  }
#endif
  if (runs_avx2_backend()) {
    backends[count++] = (picnic_named_backend){"avx2", &picnic_backend_avx2};
  }
  backends[count++] = (picnic_named_backend){"sse2", &picnic_backend_sse2};
#endif
#ifdef __aarch64__
#ifndef PICNIC_WITHOUT_NEON_SHA3
  if (runs_neon_sha3_backend()) {
    backends[count++] = (picnic_named_backend){"neon-sha3", &picnic_backend_neon_sha3};
  }
#endif
  backends[count++] = (picnic_named_backend){"neon", &picnic_backend_neon};
#endif
  backends[count++] = (picnic_named_backend){"portable", &picnic_backend_portable};
  return count;
}
