/* Runs a program on 256 blocks at once, with a wire for each cell. It takes constant time. */
#ifndef LOWMC_KIT_SLICED_H
#define LOWMC_KIT_SLICED_H

#include "backend/backend.h"
#include "lowmc_kit/program.h"

typedef struct {
  const program *code;
  const picnic_backend *backend;
  /* All zero between runs. */
  wire *cells;
  wire *scratch;
  string_array results;
  uint16_t lanes[WIRE_LANES];
} sliced_runner;

void sliced_allocate(sliced_runner *runner, const program *code, const picnic_backend *backend);

/* Changes up to 256 blocks in place, each with its own key. Blocks and keys lie end to end, with
 * zero padding, and each array must be readable for a word past its end. */
void sliced_run(const sliced_runner *runner, uint8_t *blocks, const uint8_t *keys, size_t count,
                bool backwards);

/* For callers who fill the cells themselves. */
void sliced_run_step(const sliced_runner *runner, const step *now, bool backwards);
void sliced_wipe(const sliced_runner *runner);

#endif
