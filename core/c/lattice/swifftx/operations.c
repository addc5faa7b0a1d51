/* SWIFFTX is not constant-time. Its input may still be private, so no trace of it is left. */
#include "lattice/operations.h"

#include "base/bytes.h"
#include "base/secrets.h"
#include "lattice/backend/backend.h"
#include "lattice/swifftx/haifa.h"

_Static_assert(sizeof(swifftx_workspace) <= PICNIC_LATTICE_WORKSPACE_BYTES,
               "The workspace is too small.");

typedef picnic_status task(swifftx_workspace *space, const picnic_room *buffers);

static picnic_status run_and_wipe(const picnic_lattice_call *call, task *run) {
  swifftx_workspace *const space = call->workspace;
  space->kernels = &call->kernels->swifft;
  const picnic_status status = run(space, call->buffers);
  wipe(space, sizeof *space);
  wipe_stack();
  return status;
}

/* Whether the input is whole blocks, and the output has `each` bytes for each. */
static bool is_batch(picnic_room output, picnic_room input, size_t each) {
  return input.length % SWIFFT_INPUT_BYTES == 0 &&
         output.length == input.length / SWIFFT_INPUT_BYTES * each;
}

/* A buffer that holds one number below `limit`. Anything else gives `limit`. */
static size_t small_number(picnic_room buffer, size_t limit) {
  return buffer.length == 1 ? min_size(buffer.data[0], limit) : limit;
}

static void write_elements(uint8_t *output, const swifft_elements *elements) {
  for (size_t i = 0; i < SWIFFT_DEGREE; i++) {
    const uint16_t value = (uint16_t)elements->values[i];
    memcpy(output + i * sizeof value, &value, sizeof value);
  }
}

/* Outputs; blocks, the matrix's number. The outputs' length says whether they are encoded, or
 * 16-bit elements. */
NEVER_INLINE static picnic_status evaluate(swifftx_workspace *space, const picnic_room *buffers) {
  const picnic_room output = buffers[0];
  const picnic_room input = buffers[1];
  const size_t matrix = small_number(buffers[2], SWIFFT_MATRICES);
  const bool is_encoded = is_batch(output, input, SWIFFT_OUTPUT_BYTES);
  const size_t each = is_encoded ? SWIFFT_OUTPUT_BYTES : SWIFFT_DEGREE * sizeof(uint16_t);
  if (!is_batch(output, input, each) || matrix == SWIFFT_MATRICES) {
    return PICNIC_INVALID_ARGUMENT;
  }
  for (size_t i = 0; i < input.length / SWIFFT_INPUT_BYTES; i++) {
    const swifft_elements *const elements =
        swifft_evaluate(space, input.data + i * SWIFFT_INPUT_BYTES, matrix);
    (is_encoded ? swifft_encode : write_elements)(output.data + i * each, elements);
  }
  return PICNIC_OK;
}

/* Outputs; blocks. */
NEVER_INLINE static picnic_status compress(swifftx_workspace *space, const picnic_room *buffers) {
  const picnic_room output = buffers[0];
  const picnic_room input = buffers[1];
  if (!is_batch(output, input, SWIFFT_OUTPUT_BYTES)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  for (size_t i = 0; i < input.length / SWIFFT_INPUT_BYTES; i++) {
    swifftx_compress(space, output.data + i * SWIFFT_OUTPUT_BYTES,
                     input.data + i * SWIFFT_INPUT_BYTES);
  }
  return PICNIC_OK;
}

/* The state; whole pieces of the message. */
NEVER_INLINE static picnic_status absorb(swifftx_workspace *space, const picnic_room *buffers) {
  const picnic_room state = buffers[0];
  const picnic_room message = buffers[1];
  if (state.length != SWIFFTX_STATE_BYTES || message.length % SWIFFTX_MESSAGE_BYTES != 0) {
    return PICNIC_INVALID_ARGUMENT;
  }
  swifftx_absorb(space, state.data, message.data, message.length / SWIFFTX_MESSAGE_BYTES);
  return PICNIC_OK;
}

static bool is_digest_length(size_t length) {
  return length == 28 || length == 32 || length == 48 || length == 64;
}

/* The digest; the state, the last piece of the message, the count of its unused bits. */
NEVER_INLINE static picnic_status finish(swifftx_workspace *space, const picnic_room *buffers) {
  const picnic_room digest = buffers[0];
  const picnic_room state = buffers[1];
  const picnic_room tail = buffers[2];
  const size_t unused_limit = tail.length == 0 ? 1 : 8;
  const size_t unused_bits = small_number(buffers[3], unused_limit);
  if (!is_digest_length(digest.length) || state.length != SWIFFTX_STATE_BYTES ||
      tail.length > SWIFFTX_MESSAGE_BYTES || unused_bits == unused_limit) {
    return PICNIC_INVALID_ARGUMENT;
  }
  swifftx_finish(space, digest.data, digest.length, state.data, tail.data,
                 8 * tail.length - unused_bits);
  return PICNIC_OK;
}

static picnic_status run_evaluate(const picnic_lattice_call *call) {
  return run_and_wipe(call, evaluate);
}

static picnic_status run_compress(const picnic_lattice_call *call) {
  return run_and_wipe(call, compress);
}

static picnic_status run_absorb(const picnic_lattice_call *call) {
  return run_and_wipe(call, absorb);
}

static picnic_status run_finish(const picnic_lattice_call *call) {
  return run_and_wipe(call, finish);
}

const picnic_lattice_operation swifftx_operations[] = {
    {"swifftx_swifft", run_evaluate},
    {"swifftx_compress", run_compress},
    {"swifftx_absorb", run_absorb},
    {"swifftx_finish", run_finish},
    {0},
};
