#include "base/bytes.h"

void copy_bytes(uint8_t *to, const uint8_t *from, size_t length) {
  if (length < WORD_BYTES) {
    for (size_t i = 0; i < length; i++) {
      to[i] = from[i];
    }
    return;
  }
  const size_t last = length - WORD_BYTES;
  for (size_t i = 0; i < last; i += WORD_BYTES) {
    store_word(to + i, load_word(from + i));
  }
  store_word(to + last, load_word(from + last));
}

void xor_bytes(uint8_t *to, const uint8_t *a, const uint8_t *b, size_t length) {
  if (length < WORD_BYTES) {
    for (size_t i = 0; i < length; i++) {
      to[i] = a[i] ^ b[i];
    }
    return;
  }
  /* The last word overlaps the one before it, so it is read before anything is written. */
  const size_t last = length - WORD_BYTES;
  const uint64_t last_word = load_word(a + last) ^ load_word(b + last);
  for (size_t i = 0; i < last; i += WORD_BYTES) {
    store_word(to + i, load_word(a + i) ^ load_word(b + i));
  }
  store_word(to + last, last_word);
}
