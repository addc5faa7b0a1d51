/* Runs a program on one block, with its cells packed into words. It takes constant time. */
#ifndef LOWMC_KIT_SINGLE_H
#define LOWMC_KIT_SINGLE_H

#include "lowmc_kit/program.h"

typedef struct {
  const program *code;
  /* All zero between runs. */
  uint64_t *cells;
  uint32_t *scratch;
} single_runner;

single_runner single_allocate(const program *code);

/* Changes the block in place. Its padding and the key's must be zero. */
void single_run(const single_runner *runner, uint8_t *block, const uint8_t *key, bool backwards);

#endif
