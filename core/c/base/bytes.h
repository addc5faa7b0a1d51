/* Words, bytes and bits. Bit 0 of a string is the high bit of its first byte. Positions and
 * lengths are public; contents may be secret. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

enum { WORD_BYTES = 8, WORD_BITS = 64 };

ALWAYS_INLINE size_t min_size(size_t a, size_t b) {
  return a < b ? a : b;
}

ALWAYS_INLINE size_t max_size(size_t a, size_t b) {
  return a > b ? a : b;
}

ALWAYS_INLINE size_t divide_up(size_t value, size_t unit) {
  return (value + unit - 1) / unit;
}

ALWAYS_INLINE size_t round_up(size_t value, size_t unit) {
  return divide_up(value, unit) * unit;
}

ALWAYS_INLINE uint64_t load_word(const uint8_t *from) {
  uint64_t word;
  memcpy(&word, from, sizeof word);
  return word;
}

ALWAYS_INLINE void store_word(uint8_t *to, uint64_t word) {
  memcpy(to, &word, sizeof word);
}

ALWAYS_INLINE unsigned get_bit(const uint8_t *bytes, size_t index) {
  return (bytes[index / 8] >> (7 - index % 8)) & 1U;
}

/* `bit` is 0 or 1. */
ALWAYS_INLINE void xor_bit(uint8_t *bytes, size_t index, unsigned bit) {
  bytes[index / 8] ^= (uint8_t)(bit << (7 - index % 8));
}

/* The unused bits in the last byte of a string of `bits` bits. */
ALWAYS_INLINE uint8_t padding_mask(size_t bits) {
  return (uint8_t)(0x7FU >> ((bits - 1) % 8));
}

ALWAYS_INLINE uint8_t padding_of(const uint8_t *bytes, size_t bits) {
  return bytes[(bits - 1) / 8] & padding_mask(bits);
}

ALWAYS_INLINE void clear_padding(uint8_t *bytes, size_t bits) {
  bytes[(bits - 1) / 8] &= (uint8_t)~padding_mask(bits);
}

/* memcpy for short strings, where WebAssembly's would leave the compiled code. */
void copy_bytes(uint8_t *to, const uint8_t *from, size_t length);

/* to = a ^ b. `to` may be `a` or `b`. */
void xor_bytes(uint8_t *to, const uint8_t *a, const uint8_t *b, size_t length);

/* Overwrites `count` bits of `to`, and no others. */
void copy_bits(uint8_t *to, size_t to_bit, const uint8_t *from, size_t from_bit, size_t count);

#endif
