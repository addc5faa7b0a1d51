/* SHAKE128 and SHAKE256 (FIPS 202) over one input of any length. */
#ifndef HASH_SHAKE_H
#define HASH_SHAKE_H

#include "backend/backend.h"

enum { SHAKE128_RATE = 168, SHAKE256_RATE = 136 };

/* One of the two functions, and the backend that computes it. */
typedef struct {
  const picnic_backend *backend;
  size_t rate;
} shake_function;

typedef struct {
  uint64_t state[KECCAK_WORDS];
  shake_function function;
  size_t position;
} shake;

void shake_start(shake *sponge, const shake_function *function);
void shake_absorb(shake *sponge, const uint8_t *data, size_t length);
void shake_absorb_byte(shake *sponge, uint8_t value);
void shake_absorb_u16(shake *sponge, size_t value);
void shake_absorb_message(shake *sponge, const picnic_message *message);

/* Absorbs the first `count` strings. */
void shake_absorb_strings(shake *sponge, const string_array *strings, size_t count);

/* A saved state has PICNIC_HASH_STATE_BYTES: the sponge's words, and then its position. */
void shake_restore(shake *sponge, const shake_function *function, const uint8_t *saved);
void shake_save(const shake *sponge, uint8_t *saved);

/* Ends the input and writes all of the output. */
void shake_finish(shake *sponge, uint8_t *output, size_t length);

#endif
