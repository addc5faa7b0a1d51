/* What a 64-bit Arm CPU can run. Only the system can say, and on others the answer is no. */
#ifndef BACKEND_CPU_ARM64_H
#define BACKEND_CPU_ARM64_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__linux__)
#include <sys/auxv.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

static inline bool runs_neon_sha3_backend(void) {
#if defined(__linux__)
  /* HWCAP_SHA3, which older C libraries do not name. */
  const unsigned long sha3 = 1UL << 17;
  return (getauxval(AT_HWCAP) & sha3) != 0;
#elif defined(__APPLE__)
  int has_sha3 = 0;
  size_t length = sizeof has_sha3;
  return sysctlbyname("hw.optional.armv8_2_sha3", &has_sha3, &length, NULL, 0) == 0 && has_sha3;
#else
  return false;
#endif
}

#endif
