/* Signing on the device, with a check in software, and verifying on it. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/bytes.h"
#include "base/secrets.h"
#include "coprocessor/connection.h"
#include "interface/arguments.h"

static picnic_status check_message(const picnic_coprocessor *device, picnic_bytes message) {
  if (!is_present(message)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  const bool fits = message.length <= device->description.max_message_bytes;
  return fits ? PICNIC_OK : PICNIC_MESSAGE_TOO_LONG;
}

/* An engine of its own, since the library's shared workspaces would keep a faulty signature. */
static picnic_status open_checker(picnic_coprocessor *device) {
  const picnic_engine_options options = {.set = device->description.set, .only_verifies = true};
  picnic_room *const room = &device->checker_room;
  if (!room->data) {
    room->length = picnic_engine_bytes(&options);
    room->data = malloc(room->length);
  }
  return room->data ? picnic_open_engine(&device->checker, *room, &options) : PICNIC_OUT_OF_MEMORY;
}

static picnic_status prepare_to_check(picnic_coprocessor *device) {
  const picnic_status status = device->checker ? PICNIC_OK : open_checker(device);
  if (status != PICNIC_OK || device->public_key.length > 0) {
    return status;
  }
  picnic_public_key held;
  return picnic_coprocessor_get_public_key(device, &held, NULL);
}

/* A faulty signature can give the key away. */
static picnic_status check_answer(picnic_coprocessor *device, picnic_bytes message) {
  picnic_claim claim = {
      .signature = {device->link.answer, device->link.answer_length},
      .message = {.bytes = message},
      .public_key = {device->public_key.data, device->public_key.length},
  };
  if (picnic_engine_verify(device->checker, &claim, 1).is_valid) {
    return PICNIC_OK;
  }
  device->checker = NULL;
  arena_wipe(&(arena){.memory = device->checker_room.data, .peak = device->checker_room.length});
  wipe_stack();
  return distrust_device(device, PICNIC_SIGNATURE_WITHHELD);
}

picnic_status picnic_coprocessor_sign(picnic_coprocessor *device, picnic_room signature,
                                      size_t *signature_length, picnic_bytes message) {
  picnic_wipe(signature_length, sizeof *signature_length);
  picnic_status status = check_takes_secrets(device);
  if (status != PICNIC_OK) {
    return status;
  }
  if (!signature.data || !signature_length ||
      signature.length < picnic_max_signature_bytes(device->description.set)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  status = check_message(device, message);
  if (status == PICNIC_OK) {
    status = prepare_to_check(device);
  }
  if (status == PICNIC_OK) {
    const device_request request = {.opcode = OPCODE_SIGN_HEDGED,
                                    .fields = &(packet_field){SEGMENT_MESSAGE, message},
                                    .field_count = 1,
                                    .answer_type = SEGMENT_SIGNATURE};
    status = ask_with_entropy(device, request, REASON_NO_KEY);
  }
  if (status == PICNIC_OK) {
    status = check_answer(device, message);
  }
  if (status == PICNIC_OK) {
    *signature_length = device->link.answer_length;
    memcpy(signature.data, device->link.answer, *signature_length);
  }
  return status;
}

static picnic_status verify(picnic_coprocessor *device, picnic_bytes signature,
                            picnic_bytes message, picnic_bytes public_key) {
  picnic_public_key key;
  picnic_status status = is_present(signature) ? check_trust(device) : PICNIC_INVALID_ARGUMENT;
  if (status == PICNIC_OK) {
    status = picnic_read_public_key(&key, public_key);
  }
  if (status != PICNIC_OK) {
    return status;
  }
  const picnic_set *const set = device->description.set;
  const bool is_supported = device->description.can_verify && picnic_find_set(key.data[0]) == set;
  status = is_supported ? check_message(device, message) : PICNIC_UNSUPPORTED;
  if (status != PICNIC_OK) {
    return status;
  }
  /* One byte too many is enough for the device to refuse it. */
  signature.length = min_size(signature.length, picnic_max_signature_bytes(set) + 1);
  const packet_field fields[] = {
      {SEGMENT_PUBLIC_KEY, {key.data, key.length}},
      {SEGMENT_MESSAGE, message},
      {SEGMENT_SIGNATURE, signature},
  };
  const device_request request = {
      .opcode = OPCODE_VERIFY, .fields = fields, .field_count = COUNT_OF(fields)};
  return ask_device(device, &request, REASON_INVALID_SIGNATURE);
}

int picnic_coprocessor_is_valid(picnic_coprocessor *device, picnic_bytes signature,
                                picnic_bytes message, picnic_bytes public_key,
                                picnic_status *reason) {
  const picnic_status status = verify(device, signature, message, public_key);
  if (reason) {
    *reason = status;
  }
  return status == PICNIC_OK;
}
