/* The hash functions of the core's interface. */
#include "base/secrets.h"
#include "hash/shake.h"

static NEVER_INLINE void hash_message(const shake_function *function, uint8_t *output,
                                      size_t output_length, const picnic_message *message) {
  shake sponge;
  shake_start(&sponge, function);
  shake_absorb_message(&sponge, message);
  shake_finish(&sponge, output, output_length);
}

void picnic_shake256(const picnic_backend *backend, uint8_t *output, size_t output_length,
                     const picnic_message *message) {
  hash_message(&(shake_function){backend, SHAKE256_RATE}, output, output_length, message);
  wipe_stack();
}

static NEVER_INLINE void resume(const shake_function *function, uint8_t *state,
                                const picnic_message *part, bool is_last) {
  shake sponge;
  shake_restore(&sponge, function, state);
  shake_absorb_message(&sponge, part);
  if (is_last) {
    shake_finish(&sponge, state, function->rate);
    return;
  }
  shake_save(&sponge, state);
}

void picnic_resume_shake256(const picnic_backend *backend, uint8_t state[PICNIC_HASH_STATE_BYTES],
                            const picnic_message *part, bool is_last) {
  resume(&(shake_function){backend, SHAKE256_RATE}, state, part, is_last);
  wipe_stack();
}
