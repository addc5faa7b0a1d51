#include "lowmc/grain.h"

#include "base/bytes.h"

enum { FIRST_USED_BYTE = 240 / 8 };

#define FEEDBACK(tap, at)                                                                          \
  (tap(at, 0) ^ tap(at, 13) ^ tap(at, 23) ^ tap(at, 38) ^ tap(at, 51) ^ tap(at, 62))

/* The bits of a word that decide whether their neighbour is emitted. */
static const uint64_t selectors = 0x5555555555555555;

/* Every instruction set that we build for has vectors of this width. */
typedef uint64_t word_pair __attribute__((vector_size(2 * sizeof(uint64_t))));

ALWAYS_INLINE word_pair pair_at(const uint64_t *words, size_t index) {
  word_pair pair;
  memcpy(&pair, words + index, sizeof pair);
  return pair;
}

/* At least 57 bits. */
ALWAYS_INLINE uint64_t bits_at(const uint8_t *bytes, size_t bit) {
  return load_word(bytes + bit / 8) >> (bit % 8);
}

static void fill_tables(grain *stream) {
  stream->scales[0] = 1;
  for (unsigned byte = 1; byte < sizeof stream->scales; byte++) {
    const unsigned selector = byte & 1U;
    const unsigned later = byte >> 2;
    stream->scales[byte] = (uint8_t)(stream->scales[later] << selector);
    const unsigned later_bits = stream->shrunk[later];
    stream->shrunk[byte] = (uint8_t)(later_bits << selector | (selector & byte >> 1));
  }
}

/* `first_byte` counts from the start of the register. */
static NEVER_INLINE void start(grain *stream, const grain_register *state, size_t first_byte) {
  *stream = (grain){0};
  uint8_t *const output = (uint8_t *)(stream->words + GRAIN_DEGREE) - first_byte;
  memcpy(output, state->bytes, sizeof state->bytes);
  const size_t batch_bytes = GRAIN_DEGREE * sizeof(uint64_t);
  for (size_t byte = sizeof state->bytes; byte < first_byte + batch_bytes; byte++) {
    output[byte] = (uint8_t)FEEDBACK(bits_at, output + byte - sizeof state->bytes);
  }
  memcpy(stream->words, stream->words + GRAIN_DEGREE, batch_bytes);
  fill_tables(stream);
}

void grain_start(grain *stream) {
  static const grain_register ones = {{255, 255, 255, 255, 255, 255, 255, 255, 255, 255}};
  start(stream, &ones, FIRST_USED_BYTE);
}

void grain_resume(grain *stream, const grain_register *state) {
  start(stream, state, sizeof state->bytes);
}

/* Over GF(2), f(x)^64 = f(x^64), so whole words obey the same recurrence as single bits.
 * Returns how many bits the batch that it replaces emits. */
static NEVER_INLINE size_t next_batch(uint64_t *words) {
  size_t emitted = 0;
  for (uint64_t *word = words; word != words + GRAIN_DEGREE; word += 2) {
    emitted += (size_t)__builtin_popcountll((word[0] & selectors) | (word[1] & selectors) << 1);
    const word_pair next = FEEDBACK(pair_at, word);
    memcpy(word, &next, sizeof next);
    memcpy(word + GRAIN_DEGREE, &next, sizeof next);
  }
  return emitted;
}

/* Puts the batch's bits after those that are yet to be taken. */
static NEVER_INLINE void emit_batch(grain *stream) {
  const size_t used_bytes = min_size(stream->next, stream->end) / 8;
  store_word(stream->emitted, load_word(stream->emitted + used_bytes));
  stream->next -= 8 * used_bytes;
  size_t end = stream->end - 8 * used_bytes;

  for (const uint64_t *word = stream->words; word != stream->words + GRAIN_DEGREE; word++) {
    uint64_t bits = 0;
    UNROLL
    for (size_t index = sizeof *word; index > 0; index--) {
      const uint8_t byte = ((const uint8_t *)word)[index - 1];
      bits = bits * stream->scales[byte] + stream->shrunk[byte];
    }
    uint8_t *const last = stream->emitted + end / 8;
    store_word(last, *last | bits << (end % 8));
    end += (size_t)__builtin_popcountll(*word & selectors);
  }
  stream->end = end;
}

NEVER_INLINE uint32_t grain_take(grain *stream, unsigned count) {
  while (stream->next + count > stream->end) {
    if (stream->next >= stream->end + GRAIN_MAX_BATCH_BITS) {
      /* All of this batch is skipped, so its bits are only counted. */
      stream->next -= next_batch(stream->words);
    } else {
      emit_batch(stream);
      next_batch(stream->words);
    }
  }
  const uint64_t bits = bits_at(stream->emitted, stream->next);
  stream->next += count;
  return (uint32_t)(bits & (((uint64_t)1 << count) - 1));
}

void grain_skip(grain *stream, size_t count) {
  stream->next += count;
}
