/* The self-shrinking Grain generator that LowMC draws its constants from
 * (format.md, section 2). All of it is public. */
#ifndef LOWMC_GRAIN_H
#define LOWMC_GRAIN_H

#include <stddef.h>
#include <stdint.h>

/* A batch is GRAIN_DEGREE words of the register's output, and emits at most half of its bits. */
enum { GRAIN_DEGREE = 80, GRAIN_MAX_BATCH_BITS = GRAIN_DEGREE * 64 / 2 };

/* The register's last 80 bits of output, earliest lowest. */
typedef struct {
  uint8_t bytes[GRAIN_DEGREE / 8];
} grain_register;

/* A copy continues from the same place. */
typedef struct {
  /* Positions in `emitted`, in bits. After a skip, `next` may lie far beyond `end`. */
  size_t next;
  size_t end;
  /* For each byte of output: the bits that it emits, and 2 to the power of their number. */
  uint8_t shrunk[256];
  uint8_t scales[256];
  /* The next batch, earliest bit lowest. The second half is scratch, and a word for overreading. */
  uint64_t words[2 * GRAIN_DEGREE + 1];
  /* One batch's bits, with a word on each side for what was left of the last and for overwriting.
   */
  uint8_t emitted[GRAIN_MAX_BATCH_BITS / 8 + 2 * sizeof(uint64_t)];
} grain;

void grain_start(grain *stream);

/* Starts where the stream would be if its register held `state`. */
void grain_resume(grain *stream, const grain_register *state);

/* The next `count` bits, at most 32, with the earliest lowest. */
uint32_t grain_take(grain *stream, unsigned count);

void grain_skip(grain *stream, size_t count);

#endif
