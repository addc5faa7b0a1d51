/* The native backends that this CPU can run. */
#include <stdbool.h>

#include "backend/backend.h"

#ifdef __x86_64__
#include <cpuid.h>

/* A CPU can have AVX under a system that does not save its registers when it switches tasks. */
static bool system_saves_avx_state(void) {
  enum { XMM_AND_YMM_STATE = 6 };
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE) || !(ecx & bit_AVX)) {
    return false;
  }
  __asm__("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return (eax & XMM_AND_YMM_STATE) == XMM_AND_YMM_STATE;
}

/* The AVX2 backend's scalar Keccak also uses BMI1 and BMI2. */
static bool runs_avx2_backend(void) {
  const unsigned needed = bit_AVX2 | bit_BMI | bit_BMI2;
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return system_saves_avx_state() && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
         (ebx & needed) == needed;
}
#endif

size_t picnic_native_backends(picnic_named_backend backends[PICNIC_MAX_BACKENDS]) {
  size_t count = 0;
#ifdef __x86_64__
  if (runs_avx2_backend()) {
    backends[count++] = (picnic_named_backend){"avx2", &picnic_backend_avx2};
  }
  backends[count++] = (picnic_named_backend){"sse2", &picnic_backend_sse2};
#endif
#ifdef __aarch64__
  backends[count++] = (picnic_named_backend){"neon", &picnic_backend_neon};
#endif
  backends[count++] = (picnic_named_backend){"portable", &picnic_backend_portable};
  return count;
}
