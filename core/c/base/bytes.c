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

static void copy_bit(uint8_t *to, size_t to_bit, const uint8_t *from, size_t from_bit) {
  xor_bit(to, to_bit, get_bit(to, to_bit) ^ get_bit(from, from_bit));
}

void copy_bits(uint8_t *to, size_t to_bit, const uint8_t *from, size_t from_bit, size_t count) {
  size_t done = 0;
  for (; done < count && (to_bit + done) % 8 != 0; done++) {
    copy_bit(to, to_bit + done, from, from_bit + done);
  }
  /* A word of `to` is the low bits of eight bytes of `from`, then the high bits of the next. */
  const unsigned shift = (from_bit + done) % 8;
  const uint64_t high_bits = 0x0101010101010101U * (uint8_t)(0xFFU << shift);
  const size_t bytes = (count - done) / 8;
  if (bytes >= WORD_BYTES) {
    for (size_t next = 0; next < bytes; next += WORD_BYTES) {
      const size_t offset = min_size(next, bytes - WORD_BYTES);
      const uint8_t *const source = from + (from_bit + done) / 8 + offset;
      const uint64_t high = (load_word(source) << shift) & high_bits;
      const uint64_t low = (load_word(source + (shift > 0)) >> (8 - shift)) & ~high_bits;
      store_word(to + (to_bit + done) / 8 + offset, high | low);
    }
    done += 8 * bytes;
  }
  for (; done < count; done++) {
    copy_bit(to, to_bit + done, from, from_bit + done);
  }
}
