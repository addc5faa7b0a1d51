/* SHAKE over a batch of inputs of one shape, one input in each lane. */
#ifndef KERNEL_SHAKE_LANES_H
#define KERNEL_SHAKE_LANES_H

#include <stdbool.h>

#include "kernel/keccak_lanes.h"

typedef struct {
  vec state[KECCAK_WORDS];
  vec spare[KECCAK_WORDS];
  size_t rate;
  size_t first_round;
  /* If there is one, it has lane 0, whose item is then also in lane 1. */
  passenger *rider;
} lane_sponge;

/* A vector of one lane has none to lend. */
enum { TAKES_RIDERS = VEC_LANES > 1 && !FAVOURS_SIZE };

static NEVER_INLINE void permute_with_rider(lane_sponge *sponge) {
  uint64_t *const state = sponge->rider->state;
  sponge->rider->fill_block(sponge->rider);
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    memcpy(&sponge->state[i], &state[i], WORD_BYTES);
  }
  keccak_lanes(sponge->state, sponge->spare, KECCAK_WORDS, 0);
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    memcpy(&state[i], &sponge->state[i], WORD_BYTES);
  }
}

ALWAYS_INLINE void lanes_permute(lane_sponge *sponge, size_t needed_words) {
  if (TAKES_RIDERS && sponge->rider) {
    permute_with_rider(sponge);
  } else {
    keccak_lanes(sponge->state, sponge->spare, needed_words, sponge->first_round);
  }
}

/* The absorbing functions take the position in the block, in bytes, and return the new one. */

ALWAYS_INLINE void lanes_xor(lane_sponge *sponge, size_t position, vec bytes) {
  vec *word = &sponge->state[position / WORD_BYTES];
  *word = vec_xor(*word, bytes);
}

ALWAYS_INLINE unsigned bits_into_word(size_t position) {
  return 8 * (unsigned)(position % WORD_BYTES);
}

ALWAYS_INLINE size_t lanes_permute_if_full(lane_sponge *sponge, size_t position) {
  if (position < sponge->rate) {
    return position;
  }
  lanes_permute(sponge, KECCAK_WORDS);
  return position - sponge->rate;
}

ALWAYS_INLINE size_t lanes_absorb_number(lane_sponge *sponge, size_t position,
                                         const hash_field *field, const size_t items[VEC_LANES]) {
  uint64_t numbers[VEC_LANES];
  const uint8_t *from[VEC_LANES];
  UNROLL
  for (size_t lane = 0; lane < VEC_LANES; lane++) {
    numbers[lane] = field->number + items[lane] * field->stride;
    from[lane] = (const uint8_t *)&numbers[lane];
  }
  const vec value = vec_gather(from, 0);
  lanes_xor(sponge, position, vec_shift_left(value, bits_into_word(position)));
  const size_t end = lanes_permute_if_full(sponge, position + field->length);
  if (field->length > 1 && end % WORD_BYTES == 1) {
    lanes_xor(sponge, end, vec_shift_right(value, 8));
  }
  return end;
}

/* Unaligned loads line the string up with the state, so only its two ends need a shift. */
ALWAYS_INLINE size_t lanes_absorb_string(lane_sponge *sponge, size_t position,
                                         const hash_field *field, const size_t items[VEC_LANES]) {
  const uint8_t *from[VEC_LANES];
  UNROLL
  for (size_t lane = 0; lane < VEC_LANES; lane++) {
    from[lane] = field->data + items[lane] * field->stride;
  }
  const size_t length = field->length;
  size_t done = (0 - position) % WORD_BYTES;
  if (done > 0) {
    lanes_xor(sponge, position, vec_shift_left(vec_gather(from, 0), bits_into_word(position)));
    position += done;
  }
  do {
    const size_t words = min_size(length - done, sponge->rate - position) / WORD_BYTES;
    vec *word = &sponge->state[position / WORD_BYTES];
    size_t left = words;
    NO_UNROLL
    for (; left >= 2 && !FAVOURS_SIZE; left -= 2, word += 2, done += 2 * WORD_BYTES) {
      vec two[2];
      vec_gather_two(two, from, done);
      word[0] = vec_xor(word[0], two[0]);
      word[1] = vec_xor(word[1], two[1]);
    }
    NO_UNROLL
    for (; left > 0; left--, word++, done += WORD_BYTES) {
      *word = vec_xor(*word, vec_gather(from, done));
    }
    position = lanes_permute_if_full(sponge, position + words * WORD_BYTES);
  } while (length - done >= WORD_BYTES);
  const size_t rest = length - done;
  if (rest > 0) {
    const vec last = vec_gather(from, length - WORD_BYTES);
    lanes_xor(sponge, position, vec_shift_right(last, WORD_BITS - bits_into_word(rest)));
  }
  return position + rest;
}

static NEVER_INLINE void lanes_squeeze(lane_sponge *sponge, const string_array *outputs,
                                       const size_t items[VEC_LANES]) {
  uint8_t *to[VEC_LANES];
  UNROLL
  for (size_t lane = 0; lane < VEC_LANES; lane++) {
    to[lane] = string_at(*outputs, items[lane]);
  }
  const size_t length = outputs->length;
  for (size_t done = 0; done < length;) {
    const size_t end = min_size(length, done + sponge->rate);
    /* Another block would need the whole state. */
    const size_t needed_words = end == length ? divide_up(end - done, WORD_BYTES) : KECCAK_WORDS;
    lanes_permute(sponge, needed_words);
    const vec *word = sponge->state;
    NO_UNROLL
    for (; done + WORD_BYTES < end && !FAVOURS_SIZE; word += 2, done += 2 * WORD_BYTES) {
      vec_scatter_two(to, done, word);
    }
    NO_UNROLL
    for (; done < end; word++, done += WORD_BYTES) {
      vec_scatter(to, done, *word);
    }
  }
}

ALWAYS_INLINE void lanes_pad(lane_sponge *sponge, size_t position, uint64_t suffix) {
  lanes_xor(sponge, position, vec_splat(suffix << bits_into_word(position)));
  lanes_xor(sponge, sponge->rate - 1, vec_splat((uint64_t)SHAKE_LAST_BYTE << (WORD_BITS - 8)));
}

/* Which parts of the input to absorb. The padding is the same for all items. */
enum { SHARED_INPUT = 1, OWN_INPUT = 2 };

static NEVER_INLINE void lanes_absorb(lane_sponge *sponge, const size_t items[VEC_LANES],
                                      const hash_field *fields, size_t field_count,
                                      unsigned parts) {
  size_t position = 0;
  for (const hash_field *field = fields; field != fields + field_count; field++) {
    if (!(parts & (field->stride == 0 ? SHARED_INPUT : OWN_INPUT))) {
      position += field->length;
    } else if (field->data) {
      position = lanes_absorb_string(sponge, position, field, items);
    } else {
      position = lanes_absorb_number(sponge, position, field, items);
    }
  }
  if (parts & SHARED_INPUT) {
    lanes_pad(sponge, position, SHAKE_SUFFIX);
  }
}

/* The barriers keep this from becoming a call to memcpy, which is slow in WebAssembly. */
static NEVER_INLINE void copy_state(vec *to, const vec *from) {
  UNROLL
  for (size_t i = 0; i < KECCAK_WORDS; i++) {
    to[i] = from[i];
    COMPILER_BARRIER();
  }
}

/* `length`, rounded down to whole blocks. It counts, so that the core has no divide instruction. */
static size_t whole_blocks(size_t length, size_t rate) {
  size_t bytes = 0;
  while (length - bytes >= rate) {
    bytes += rate;
  }
  return bytes;
}

static void shake_lanes(size_t rate, const string_array *outputs, const selection *batch,
                        const hash_field *fields, size_t field_count, passenger *rider) {
  lane_sponge sponge;
  sponge.rate = rate;
  sponge.first_round = 0;
  sponge.rider = NULL;
  memset(sponge.state, 0, sizeof sponge.state);
  size_t items[VEC_LANES] = {0};

  /* If the input is one block, what all items share is absorbed just once. */
  size_t input_length = 0;
  for (size_t i = 0; i < field_count; i++) {
    input_length += fields[i].length;
  }
  const bool one_block = input_length < rate;
  if (one_block) {
    lanes_absorb(&sponge, items, fields, field_count, SHARED_INPUT);
  }
  vec start[KECCAK_WORDS];
  copy_state(start, sponge.state);

  /* A rider needs a block for each of an item's permutations. */
  const size_t fare =
      whole_blocks(input_length, rate) + whole_blocks(outputs->length + rate - 1, rate);
  for (size_t first = 0, lent = 0; first < batch->count; first += VEC_LANES - lent) {
    lent = rider && rider->waiting_bytes >= fare && TAKES_RIDERS;
    sponge.rider = lent ? rider : NULL;
    /* Spare lanes of the last group repeat its last item. */
    UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++) {
      items[lane] = batch->items[min_size(first + lane - (lane > 0 ? lent : 0), batch->count - 1)];
    }
    copy_state(sponge.state, start);
    lanes_absorb(&sponge, items, fields, field_count,
                 one_block ? OWN_INPUT : OWN_INPUT | SHARED_INPUT);
    lanes_squeeze(&sponge, outputs, items);
  }
}

#endif
