/* Compiles the transforms once for each reduction. */
#ifndef LATTICE_KERNEL_NTT_H
#define LATTICE_KERNEL_NTT_H

#include "lattice/kernel/ntt_bcns_noise.h"
#include "lattice/kernel/ntt_bcns_residues.h"
#include "lattice/kernel/ntt_passes.h"

#define DEFINE_NTT_ARITHMETIC(name, reduction)                                                     \
  static void name##_forward(uint8_t *to, const uint8_t *from, ntt_factor factor,                  \
                             const ntt_shape *shape, uint8_t *scratch) {                           \
    run_passes(to, from, factor, *shape, scratch, (ntt_method){reduction, false});                 \
  }                                                                                                \
  static void name##_backward(uint8_t *to, const uint8_t *from, ntt_factor factor,                 \
                              const ntt_shape *shape, uint8_t *scratch) {                          \
    run_passes(to, from, factor, *shape, scratch, (ntt_method){reduction, true});                  \
  }                                                                                                \
  static void name##_scale(uint8_t *to, const uint8_t *from, ntt_factor factor,                    \
                           const ntt_shape *shape) {                                               \
    scale_array(to, from, factor, *shape, reduction);                                              \
  }                                                                                                \
  static void name##_multiply(uint8_t *to, const uint8_t *a, const uint8_t *b,                     \
                              const ntt_shape *shape) {                                            \
    multiply_arrays(to, a, b, *shape, reduction);                                                  \
  }

DEFINE_NTT_ARITHMETIC(ntt_barrett, NTT_BARRETT)
DEFINE_NTT_ARITHMETIC(ntt_montgomery, NTT_MONTGOMERY)

#define NTT_ARITHMETIC(name) {name##_forward, name##_backward, name##_scale, name##_multiply}

#define NTT_KERNELS                                                                                \
  {.by_reduction = {[NTT_BARRETT] = NTT_ARITHMETIC(ntt_barrett),                                   \
                    [NTT_MONTGOMERY] = NTT_ARITHMETIC(ntt_montgomery)},                            \
   .bcns_add_residues = bcns_add_residues,                                                         \
   .bcns_magnitudes = bcns_magnitudes}

#endif
