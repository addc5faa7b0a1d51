/* SWIFFTX indexes tables by its input, so nothing here is marked as secret. */
#include "base/bytes.h"
#include "lattice/swifftx/haifa.h"
#include "probe.h"

#define PUBLIC(array) {array, sizeof(array), false}

enum { BLOCKS = 3 };

static void exercise_batches(const lattice_probe *probe) {
  uint8_t blocks[BLOCKS][SWIFFT_INPUT_BYTES];
  fill_random(blocks[0], SWIFFT_INPUT_BYTES);
  memset(blocks[1], 0xFF, SWIFFT_INPUT_BYTES);
  memcpy(blocks[2], blocks[0], SWIFFT_INPUT_BYTES);

  uint8_t outputs[BLOCKS][SWIFFT_OUTPUT_BYTES] = {{0}};
  const probe_buffer compression[] = {PUBLIC(outputs), PUBLIC(blocks)};
  CHECK(probe_call(probe, "swifftx_compress", compression, 2) == PICNIC_OK);
  CHECK(memcmp(outputs[0], outputs[1], SWIFFT_OUTPUT_BYTES) != 0);
  CHECK(memcmp(outputs[0], outputs[2], SWIFFT_OUTPUT_BYTES) == 0);
  probe_short_buffers(probe, "swifftx_compress", compression, 2);

  uint8_t matrix[1];
  uint16_t elements[BLOCKS][SWIFFT_DEGREE] = {{0}};
  const probe_buffer encoded[] = {PUBLIC(outputs), PUBLIC(blocks), PUBLIC(matrix)};
  const probe_buffer plain[] = {PUBLIC(elements), PUBLIC(blocks), PUBLIC(matrix)};
  for (matrix[0] = 0; matrix[0] < SWIFFT_MATRICES; matrix[0]++) {
    CHECK(probe_call(probe, "swifftx_swifft", encoded, 3) == PICNIC_OK);
    CHECK(probe_call(probe, "swifftx_swifft", plain, 3) == PICNIC_OK);
    /* 257 is 1 modulo 256, so the lowest byte is the sum of the digits. */
    unsigned sum = 0;
    for (size_t i = 0; i < 8; i++) {
      sum += elements[0][i];
    }
    CHECK(outputs[0][0] == (uint8_t)sum);
    probe_short_buffers(probe, "swifftx_swifft", encoded, 3);
  }
  CHECK(probe_call(probe, "swifftx_swifft", encoded, 3) == PICNIC_INVALID_ARGUMENT);
}

static picnic_status finish(const lattice_probe *probe, probe_buffer digest, uint8_t *state,
                            probe_buffer tail, uint8_t unused_bits) {
  const probe_buffer buffers[] = {
      digest, {state, SWIFFTX_STATE_BYTES, false}, tail, {&unused_bits, 1, false}};
  return probe_call(probe, "swifftx_finish", buffers, 4);
}

static void exercise_hash(const lattice_probe *probe) {
  uint8_t state[SWIFFTX_STATE_BYTES];
  uint8_t message[SWIFFTX_MESSAGE_BYTES + 1];
  fill_random(state, sizeof state);
  fill_random(message, sizeof message);
  uint8_t digests[2][SWIFFT_FINAL_BYTES] = {{0}};
  const probe_buffer digest = PUBLIC(digests[0]);
  const probe_buffer empty = {message, 0, false};
  const probe_buffer piece = {message, SWIFFTX_MESSAGE_BYTES, false};

  static const size_t digest_lengths[] = {28, 32, 48, 64};
  for (size_t length = 1; length <= SWIFFTX_MESSAGE_BYTES; length++) {
    const probe_buffer exact = {digests[0], digest_lengths[length % 4], false};
    const probe_buffer tail = {message, length, false};
    CHECK(finish(probe, exact, state, tail, length % 8) == PICNIC_OK);
  }

  /* A whole piece gives the same digest whether it is absorbed or left as the tail. */
  const probe_buffer absorption[] = {PUBLIC(state), piece};
  CHECK(finish(probe, digest, state, piece, 0) == PICNIC_OK);
  CHECK(probe_call(probe, "swifftx_absorb", absorption, 2) == PICNIC_OK);
  CHECK(finish(probe, (probe_buffer)PUBLIC(digests[1]), state, empty, 0) == PICNIC_OK);
  CHECK(memcmp(digests[0], digests[1], SWIFFT_FINAL_BYTES) == 0);

  probe_short_buffers(probe, "swifftx_absorb", absorption, 2);
  CHECK(finish(probe, empty, state, piece, 0) == PICNIC_INVALID_ARGUMENT);
  CHECK(finish(probe, digest, state, (probe_buffer)PUBLIC(message), 0) == PICNIC_INVALID_ARGUMENT);
  CHECK(finish(probe, digest, state, piece, 8) == PICNIC_INVALID_ARGUMENT);
  CHECK(finish(probe, digest, state, empty, 1) == PICNIC_INVALID_ARGUMENT);
}

void exercise_swifftx(const lattice_probe *probe) {
  exercise_batches(probe);
  exercise_hash(probe);
}
