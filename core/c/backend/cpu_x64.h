/* What an x64 CPU, and the system on it, can run. */
#ifndef BACKEND_CPU_X64_H
#define BACKEND_CPU_X64_H

#include <cpuid.h>
#include <stdbool.h>

/* Bits of the register XCR0. */
enum {
  XMM_STATE = 1 << 1,
  YMM_STATE = 1 << 2,
  OPMASK_STATE = 1 << 5,
  ZMM_UPPER_HALVES_STATE = 1 << 6,
  ZMM_16_TO_31_STATE = 1 << 7,
};

/* A CPU can have registers that the system does not save when it switches tasks. */
static inline bool system_saves(unsigned states) {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE) || !(ecx & bit_AVX)) {
    return false;
  }
  /* Volatile, or the compiler may run it ahead of the test that it exists. */
  __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return (eax & states) == states;
}

static inline bool has_extended_features(unsigned features) {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & features) == features;
}

/* The AVX2 backend's scalar Keccak also uses BMI1 and BMI2. */
static inline bool runs_avx2_backend(void) {
  return system_saves(XMM_STATE | YMM_STATE) &&
         has_extended_features(bit_AVX2 | bit_BMI | bit_BMI2);
}

static inline bool runs_avx512_backend(void) {
#ifdef PICNIC_LOWER_AVX512
  /* A test has compiled that backend's source to instructions that every x64 CPU has. */
  return true;
#else
  return runs_avx2_backend() &&
         system_saves(OPMASK_STATE | ZMM_UPPER_HALVES_STATE | ZMM_16_TO_31_STATE) &&
         has_extended_features(bit_AVX512F | bit_AVX512VL | bit_AVX512BW | bit_AVX512DQ);
#endif
}

/* Skylake and its heirs drop their clock by a quarter under 512-bit instructions, for all code on
 * the core, and are faster with four lanes than with eight. They are the ones without VBMI2. */
static inline bool is_slowed_by_wide_vectors(void) {
  const unsigned vbmi2 = 1U << 6;
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) || !(ecx & vbmi2);
}

#endif
