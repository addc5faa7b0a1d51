/* The self-shrinking Grain generator that LowMC draws its constants from
 * (format.md, section 2). All of it is public. */
#ifndef LOWMC_GRAIN_H
#define LOWMC_GRAIN_H

#include <stddef.h>
#include <stdint.h>

enum { GRAIN_DEGREE = 80 };

/* A copy continues from the same place. */
typedef struct {
  /* The register's output, earliest bit lowest. The second half is scratch. */
  uint64_t words[2 * GRAIN_DEGREE];
  size_t next_word;
  /* Bits that were emitted but not yet taken. */
  uint64_t pending;
  unsigned pending_count;
  /* For each byte of output: the bits that it emits, and above them their number. */
  uint8_t shrunk[256];
} grain;

void grain_start(grain *stream);

/* The next `count` bits, at most 32, with the earliest lowest. */
uint32_t grain_take(grain *stream, unsigned count);

void grain_skip(grain *stream, size_t count);

#endif
