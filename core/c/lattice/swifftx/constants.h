/* SWIFFTX's constants, in the kernels' layout. scripts/generate/swifftx.ts defines them. */
#ifndef LATTICE_SWIFFTX_CONSTANTS_H
#define LATTICE_SWIFFTX_CONSTANTS_H

#include "lattice/kernel/swifft_types.h"

extern const swifft_tables swifftx_tables;
extern const swifft_matrix swifftx_matrices[SWIFFT_MATRICES];
extern const swifft_rotations swifftx_final_key[SWIFFT_FINAL_WORDS];
extern const uint8_t swifftx_sbox[256];

#endif
