#include "base/bytes.h"

/* Two words at a time, which compilers make one vector. */
enum { PAIR_BYTES = 2 * WORD_BYTES };

typedef struct {
  uint64_t low;
  uint64_t high;
} word_pair;

ALWAYS_INLINE word_pair load_pair(const uint8_t *from) {
  return (word_pair){load_word(from), load_word(from + WORD_BYTES)};
}

ALWAYS_INLINE void store_pair(uint8_t *to, word_pair pair) {
  store_word(to, pair.low);
  store_word(to + WORD_BYTES, pair.high);
}

ALWAYS_INLINE word_pair xor_pairs(word_pair a, word_pair b) {
  return (word_pair){a.low ^ b.low, a.high ^ b.high};
}

void copy_bytes(uint8_t *to, const uint8_t *from, size_t length) {
  if (length < PAIR_BYTES) {
    for (size_t i = 0; i < length; i++) {
      to[i] = from[i];
    }
    return;
  }
  const size_t last = length - PAIR_BYTES;
  for (size_t i = 0; i < last; i += PAIR_BYTES) {
    store_pair(to + i, load_pair(from + i));
  }
  store_pair(to + last, load_pair(from + last));
}

void xor_bytes(uint8_t *to, const uint8_t *a, const uint8_t *b, size_t length) {
  if (length < PAIR_BYTES) {
    for (size_t i = 0; i < length; i++) {
      to[i] = a[i] ^ b[i];
    }
    return;
  }
  /* The last pair overlaps the one before it, so it is read before anything is written. */
  const size_t last = length - PAIR_BYTES;
  const word_pair last_pair = xor_pairs(load_pair(a + last), load_pair(b + last));
  for (size_t i = 0; i < last; i += PAIR_BYTES) {
    store_pair(to + i, xor_pairs(load_pair(a + i), load_pair(b + i)));
  }
  store_pair(to + last, last_pair);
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
