#include "lowmc/slicing.h"

wire *arena_take_wires(arena *space, size_t count, size_t width) {
  return arena_take(space, round_up(count, WORD_BITS) * width * sizeof(wire));
}

NEVER_INLINE void add_wires(wire *restrict to, const wire *restrict from, size_t count) {
  for (size_t i = 0; i < count; i++) {
    UNROLL
    for (size_t word = 0; word < WIRE_WORDS; word++) {
      to[i].words[word] ^= from[i].words[word];
    }
  }
}

/* Before the transposition, item k's word is word k / 64 of wire k % 64. This fills `blocks` blocks
 * of 64 wires, from as many words in a row. */
ALWAYS_INLINE void gather_words(const slicer *lanes, wire *block, const uint8_t *data,
                                size_t stride, size_t blocks) {
  const size_t width = lanes->width;
  for (size_t word = 0; word * WORD_BITS < lanes->batch.count; word++) {
    const selection part = subselection(lanes->batch, word * WORD_BITS, WORD_BITS);
    for (size_t k = 0; k < part.count; k++) {
      const uint8_t *const from = data + part.items[k] * stride;
      UNROLL
      for (size_t i = 0; i < blocks; i++) {
        block[(i * WORD_BITS + k) * width].words[word] = load_word(from + i * WORD_BYTES);
      }
    }
  }
}

static NEVER_INLINE void scatter_words(const slicer *lanes, uint8_t *data, size_t stride,
                                       const wire *block) {
  const size_t width = lanes->width;
  for (size_t word = 0; word * WORD_BITS < lanes->batch.count; word++) {
    const selection part = subselection(lanes->batch, word * WORD_BITS, WORD_BITS);
    for (size_t k = 0; k < part.count; k++) {
      store_word(data + part.items[k] * stride, block[k * width].words[word]);
    }
  }
}

void slice(const slicer *lanes, wire *wires, string_array strings) {
  /* Long strings crowd each other out of the cache, so several words are taken at each visit. */
  enum { RUN = 4 };
  size_t gathered = 0;
  for (size_t offset = 0; offset < strings.length; offset += WORD_BYTES) {
    wire *const block = wires + 8 * offset * lanes->width;
    if (offset == gathered && !FAVOURS_SIZE && offset + (RUN - 1) * WORD_BYTES < strings.length) {
      gather_words(lanes, block, strings.data + offset, strings.stride, RUN);
      gathered += RUN * WORD_BYTES;
    } else if (offset == gathered) {
      gather_words(lanes, block, strings.data + offset, strings.stride, 1);
      gathered += WORD_BYTES;
    }
    lanes->backend->transpose(block, lanes->width, lanes->batch.count);
  }
}

void unslice(const slicer *lanes, string_array strings, wire *wires, size_t bits) {
  for (size_t bit = bits; bit % WORD_BITS != 0; bit++) {
    wires[bit * lanes->width] = (wire){0};
  }
  for (size_t offset = 0; 8 * offset < bits; offset += WORD_BYTES) {
    wire *const block = wires + 8 * offset * lanes->width;
    lanes->backend->transpose(block, lanes->width, lanes->batch.count);
    scatter_words(lanes, strings.data + offset, strings.stride, block);
  }
}
