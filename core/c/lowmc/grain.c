#include "lowmc/grain.h"

#include "base/bytes.h"

enum { FIRST_USED_BIT = 240, MAX_BITS_PER_WORD = 32 };

#define FEEDBACK(b) ((b)[0] ^ (b)[13] ^ (b)[23] ^ (b)[38] ^ (b)[51] ^ (b)[62])

/* The bits of a word that decide whether their neighbour is emitted. */
static const uint64_t selectors = 0x5555555555555555;

static uint8_t shrink_byte(unsigned byte) {
  unsigned bits = 0;
  unsigned count = 0;
  for (; byte != 0; byte >>= 2) {
    if (byte & 1U) {
      bits |= ((byte >> 1) & 1U) << count++;
    }
  }
  return (uint8_t)(bits | count << 4);
}

void grain_start(grain *stream) {
  *stream = (grain){0};
  uint8_t bits[FIRST_USED_BIT + GRAIN_DEGREE * WORD_BITS];
  for (size_t i = 0; i < sizeof bits; i++) {
    bits[i] = i < GRAIN_DEGREE ? 1 : (uint8_t)FEEDBACK(bits + i - GRAIN_DEGREE);
  }
  for (size_t i = 0; i < sizeof bits - FIRST_USED_BIT; i++) {
    stream->words[i / WORD_BITS] |= (uint64_t)bits[FIRST_USED_BIT + i] << (i % WORD_BITS);
  }
  for (unsigned byte = 0; byte < sizeof stream->shrunk; byte++) {
    stream->shrunk[byte] = shrink_byte(byte);
  }
}

/* Over GF(2), f(x)^64 = f(x^64), so whole words obey the same recurrence as single bits.
 * Returns how many bits the new words emit. */
static NEVER_INLINE size_t advance(grain *stream) {
  uint64_t *const words = stream->words;
  size_t emitted = 0;
  for (uint64_t *word = words; word != words + GRAIN_DEGREE; word++) {
    const uint64_t next = FEEDBACK(word);
    word[0] = word[GRAIN_DEGREE] = next;
    emitted += (size_t)__builtin_popcountll(next & selectors);
  }
  stream->next_word = 0;
  return emitted;
}

ALWAYS_INLINE uint64_t next_word(grain *stream) {
  if (stream->next_word == GRAIN_DEGREE) {
    advance(stream);
  }
  return stream->words[stream->next_word++];
}

NEVER_INLINE uint32_t grain_take(grain *stream, unsigned count) {
  uint64_t pending = stream->pending;
  unsigned pending_count = stream->pending_count;
  while (pending_count < count) {
    const uint64_t word = next_word(stream);
    UNROLL
    for (unsigned shift = 0; shift < WORD_BITS; shift += 8) {
      const unsigned entry = stream->shrunk[(word >> shift) & 0xFF];
      pending |= (uint64_t)(entry & 0xFU) << pending_count;
      pending_count += entry >> 4;
    }
  }
  stream->pending = pending >> count;
  stream->pending_count = pending_count - count;
  return (uint32_t)(pending & (((uint64_t)1 << count) - 1));
}

NEVER_INLINE void grain_skip(grain *stream, size_t count) {
  if (count > MAX_BITS_PER_WORD) {
    count -= stream->pending_count;
    stream->pending = 0;
    stream->pending_count = 0;
  }
  while (count > MAX_BITS_PER_WORD) {
    if (stream->next_word == GRAIN_DEGREE && count > (size_t)GRAIN_DEGREE * MAX_BITS_PER_WORD) {
      count -= advance(stream);
      stream->next_word = GRAIN_DEGREE;
    } else {
      count -= (size_t)__builtin_popcountll(next_word(stream) & selectors);
    }
  }
  grain_take(stream, (unsigned)count);
}
