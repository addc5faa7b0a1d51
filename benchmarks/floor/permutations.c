#include "permutations.h"

#if defined(__wasm_simd128__)
#include "vec/simd128.h"
#elif defined(__AVX512F__)
/* As core/c/backend/choose.c would choose for this CPU, which the build is told of. */
#ifndef __AVX512VBMI2__
#define AVX512_LANES 4
#endif
#include "vec/avx512.h"
#elif defined(__AVX2__)
#include "vec/avx2.h"
#elif defined(__ARM_FEATURE_SHA3)
#include "vec/neon_sha3.h"
#elif defined(__aarch64__)
#include "vec/neon.h"
#else
#include "vec/sse2.h"
#endif

#include "kernel/keccak_lanes.h"

#ifdef __AVX512F__
#include "backend/avx512_narrow.h"
#define keccak_single avx512_keccak_single
#else
#include "kernel/keccak_single.h"
#endif

void permute_single(size_t count) {
  uint64_t words[KECCAK_WORDS] = {0};
  /* As in the core, the kernel must not know where its state lies. */
  uint64_t *volatile state = words;
  for (size_t done = 0; done < count; done++) {
    keccak_single(state);
  }
}

void permute_lanes(size_t count) {
  vec words[2 * KECCAK_WORDS] = {0};
  vec *volatile state = words;
  const volatile size_t all_words = KECCAK_WORDS;
  for (size_t done = 0; done < count; done += VEC_LANES) {
    keccak_lanes(state, state + KECCAK_WORDS, all_words, 0);
  }
}
