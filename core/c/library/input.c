#include "library/input.h"

#include <string.h>

#include "base/secrets.h"
#include "interface/arguments.h"

bool is_sound_input(const picnic_input *given) {
  if (!given) {
    return false;
  }
  const picnic_bytes context = given->context;
  const bool is_context_sound =
      context.data ? context.length >= 1 && context.length <= PICNIC_MAX_CONTEXT_BYTES
                   : context.length == 0;
  const bool has_bytes = given->bytes.data || given->bytes.length > 0;
  const bool is_of_one_kind =
      given->read ? !has_bytes : is_present(given->bytes) && !given->source && given->length == 0;
  return is_context_sound && is_of_one_kind;
}

static picnic_bytes fail(open_input *input, picnic_status failure) {
  input->failure = failure;
  input->is_spoilt = true;
  return (picnic_bytes){0};
}

static picnic_bytes end_pass(open_input *input) {
  if (!input->compares_passes) {
    return (picnic_bytes){0};
  }
  uint8_t digest[PASS_DIGEST_BYTES];
  shake_finish(&input->pass, digest, sizeof digest);
  if (!input->has_first_digest) {
    memcpy(input->first_digest, digest, sizeof digest);
    input->has_first_digest = true;
  }
  bool is_same = equal_bytes(digest, input->first_digest, sizeof digest);
  /* The caller is told, and it is true of every message that is signed. */
  DECLASSIFY(&is_same, sizeof is_same);
  return is_same ? (picnic_bytes){0} : fail(input, PICNIC_MESSAGE_CHANGED);
}

/* It also reads at the stated end, since a length that was left out must not sign nothing. */
static picnic_bytes read_next(open_input *input) {
  const picnic_input *given = &input->given;
  const uint64_t left = given->length - input->offset;
  const size_t count = given->read(given->source, input->offset, input->window, INPUT_WINDOW_BYTES);
  if (count > INPUT_WINDOW_BYTES || count > left || (count == 0 && left > 0)) {
    return fail(input, PICNIC_READ_FAILED);
  }
  if (count == 0) {
    return end_pass(input);
  }
  input->offset += count;
  if (input->compares_passes) {
    shake_absorb(&input->pass, input->window, count);
  }
  return (picnic_bytes){input->window, count};
}

static picnic_bytes read_chunk(const void *source, size_t index) {
  open_input *const input = (open_input *)source;
  const size_t first_of_message = input->prefix_length > 0 ? 1 : 0;
  if (index < first_of_message) {
    return (picnic_bytes){input->prefix, input->prefix_length};
  }
  if (!input->given.read) {
    return index == first_of_message ? input->given.bytes : (picnic_bytes){0};
  }
  if (index == first_of_message) {
    const shake_function hash = input->pass.function;
    shake_start(&input->pass, &hash);
    input->offset = 0;
  }
  return input->is_spoilt ? (picnic_bytes){0} : read_next(input);
}

void start_input(open_input *input, const picnic_input *given, uint8_t *window) {
  *input = (open_input){.message = {read_chunk, input, &input->is_spoilt}, .given = *given};
  input->window = window;
  if (given->context.length > 0) {
    const size_t label_length = sizeof CONTEXT_LABEL - 1;
    memcpy(input->prefix, CONTEXT_LABEL, label_length);
    input->prefix[label_length] = (uint8_t)given->context.length;
    memcpy(input->prefix + label_length + 1, given->context.data, given->context.length);
    input->prefix_length = label_length + 1 + given->context.length;
  }
}

void compare_passes(open_input *input, const shake_function *hash) {
  input->compares_passes = true;
  shake_start(&input->pass, hash);
}

picnic_status end_input(open_input *input, picnic_status status) {
  const picnic_status outcome = input->is_spoilt ? input->failure : status;
  if (input->given.read) {
    wipe(input->window, INPUT_WINDOW_BYTES);
  }
  wipe(input, sizeof *input);
  return outcome;
}
