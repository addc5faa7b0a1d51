/* What one run of a program takes, counted from its steps and matrices. */
#ifndef LOWMC_KIT_COSTS_H
#define LOWMC_KIT_COSTS_H

#include "lowmc_kit/program.h"

typedef struct {
  uint64_t and_gates;
  /* With each matrix wired as it stands, and no sum shared. */
  uint64_t xor_gates;
  /* The 64-bit XORs of constant-time products, which add each column of each matrix. */
  uint64_t word_xors;
  /* Bits of constants, without the inverses. */
  uint64_t linear_bits;
  uint64_t constant_bits;
  uint64_t key_bits;
} program_costs;

program_costs costs_of(const program *code);

#endif
