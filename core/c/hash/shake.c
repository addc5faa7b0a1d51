#include "hash/shake.h"

#include "kernel/keccak_steps.h"

void shake_start(shake *sponge, const shake_function *function) {
  *sponge = (shake){.function = *function};
}

void shake_absorb(shake *sponge, const uint8_t *data, size_t length) {
  while (length > 0) {
    uint8_t *const block = (uint8_t *)sponge->state + sponge->position;
    const size_t taken = min_size(length, sponge->function.rate - sponge->position);
    xor_bytes(block, block, data, taken);
    data += taken;
    length -= taken;
    sponge->position += taken;
    if (sponge->position == sponge->function.rate) {
      sponge->function.backend->keccak(sponge->state);
      sponge->position = 0;
    }
  }
}

void shake_absorb_byte(shake *sponge, uint8_t value) {
  shake_absorb(sponge, &value, 1);
}

void shake_absorb_u16(shake *sponge, size_t value) {
  const uint8_t bytes[2] = {(uint8_t)value, (uint8_t)(value >> 8)};
  shake_absorb(sponge, bytes, sizeof bytes);
}

void shake_absorb_message(shake *sponge, const picnic_message *message) {
  for (size_t index = 0;; index++) {
    const picnic_bytes chunk = message->read(message->source, index);
    if (chunk.length == 0) {
      return;
    }
    shake_absorb(sponge, chunk.data, chunk.length);
  }
}

void shake_absorb_strings(shake *sponge, const string_array *strings, size_t count) {
  if (strings->stride == strings->length) {
    shake_absorb(sponge, strings->data, count * strings->length);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    shake_absorb(sponge, string_at(*strings, i), strings->length);
  }
}

void shake_restore(shake *sponge, const shake_function *function, const uint8_t *saved) {
  sponge->function = *function;
  memcpy(sponge->state, saved, sizeof sponge->state);
  sponge->position = min_size(saved[sizeof sponge->state], function->rate - 1);
}

void shake_save(const shake *sponge, uint8_t *saved) {
  memcpy(saved, sponge->state, sizeof sponge->state);
  saved[sizeof sponge->state] = (uint8_t)sponge->position;
}

void shake_finish(shake *sponge, uint8_t *output, size_t length) {
  const size_t rate = sponge->function.rate;
  uint8_t *const block = (uint8_t *)sponge->state;
  block[sponge->position] ^= SHAKE_SUFFIX;
  block[rate - 1] ^= SHAKE_LAST_BYTE;
  for (size_t done = 0; done < length; done += rate) {
    sponge->function.backend->keccak(sponge->state);
    copy_bytes(output + done, block, min_size(rate, length - done));
  }
}
