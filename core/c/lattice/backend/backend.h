/* The lattice kernels, compiled for one instruction set. They are a table of their own, so that
 * Picnic's modules do not carry them. */
#ifndef LATTICE_BACKEND_BACKEND_H
#define LATTICE_BACKEND_BACKEND_H

#include "backend/backend.h"
#include "interface/lattice.h"
#include "lattice/kernel/newhope_types.h"
#include "lattice/kernel/ntt_types.h"
#include "lattice/kernel/swifft_types.h"

struct picnic_lattice_kernels {
  ntt_kernels ntt;
  newhope_kernels newhope;
  swifft_kernels swifft;
};

extern const picnic_lattice_kernels lattice_kernels_portable;
extern const picnic_lattice_kernels lattice_kernels_simd128;
extern const picnic_lattice_kernels lattice_kernels_sse2;
extern const picnic_lattice_kernels lattice_kernels_avx2;
extern const picnic_lattice_kernels lattice_kernels_neon;

#endif
