/* Loading and generating the device's key, and asking for its public half. */
#include <string.h>

#include "base/secrets.h"
#include "coprocessor/connection.h"

static bool are_equal(const picnic_public_key *a, const picnic_public_key *b) {
  return a->length == b->length && memcmp(a->data, b->data, a->length) == 0;
}

/* The link's status then tells the key's origin. */
static picnic_status ask_for_public_key(picnic_coprocessor *device, picnic_public_key *public_key) {
  const device_request request = {.opcode = OPCODE_PUBLIC_KEY, .answer_type = SEGMENT_PUBLIC_KEY};
  const picnic_status status = ask_device(device, &request, REASON_NO_KEY);
  if (status != PICNIC_OK) {
    return status;
  }
  const device_link *const link = &device->link;
  const picnic_bytes answer = {link->answer, link->answer_length};
  const bool is_sound = picnic_read_public_key(public_key, answer) == PICNIC_OK &&
                        picnic_find_set(public_key->data[0]) == device->description.set &&
                        link->status.held_key != PICNIC_ORIGIN_NONE;
  return is_sound ? PICNIC_OK : distrust_device(device, PICNIC_DEVICE_FAILED);
}

static picnic_status check_may_replace(picnic_coprocessor *device) {
  picnic_public_key held = {0};
  const picnic_status status = ask_for_public_key(device, &held);
  if (status != PICNIC_OK) {
    return status == PICNIC_NO_KEY ? PICNIC_OK : status;
  }
  const bool is_own =
      device->own_key == PICNIC_ORIGIN_GENERATED && are_equal(&held, &device->public_key);
  const bool is_generated = device->link.status.held_key == PICNIC_ORIGIN_GENERATED;
  return is_generated && !is_own ? PICNIC_KEY_IN_THE_WAY : PICNIC_OK;
}

/* Takes over the key that the device has just accepted. `expected` is NULL for a generated one. */
static picnic_status adopt_key(picnic_coprocessor *device, const picnic_public_key *expected) {
  const picnic_key_origin origin = expected ? PICNIC_ORIGIN_LOADED : PICNIC_ORIGIN_GENERATED;
  picnic_public_key held = {0};
  const picnic_status status = ask_for_public_key(device, &held);
  if (status != PICNIC_OK && status != PICNIC_NO_KEY) {
    return status;
  }
  if (status == PICNIC_NO_KEY || device->link.status.held_key != origin ||
      (expected && !are_equal(&held, expected))) {
    return distrust_device(device, PICNIC_DEVICE_FAILED);
  }
  device->public_key = held;
  device->own_key = origin;
  return PICNIC_OK;
}

static NEVER_INLINE picnic_status load_key(picnic_coprocessor *device, picnic_bytes secret_key) {
  picnic_public_key expected;
  picnic_status status = picnic_get_public_key(&expected, secret_key);
  if (status != PICNIC_OK) {
    return status;
  }
  const bool is_of_set = picnic_find_set(expected.data[0]) == device->description.set;
  status = is_of_set ? check_may_replace(device) : PICNIC_UNSUPPORTED;
  if (status != PICNIC_OK) {
    return status;
  }
  /* From here on the key may be on the device, whatever it answers. */
  forget_key(device);
  device->own_key = PICNIC_ORIGIN_LOADED;
  const device_request request = {.opcode = OPCODE_LOAD_KEY,
                                  .secret = {SEGMENT_SECRET_KEY, secret_key}};
  status = ask_device(device, &request, REASON_NONE);
  return status == PICNIC_OK ? adopt_key(device, &expected) : status;
}

picnic_status picnic_coprocessor_load_key(picnic_coprocessor *device, picnic_bytes secret_key) {
  picnic_status status = check_takes_secrets(device);
  if (status == PICNIC_OK) {
    status = load_key(device, secret_key);
  }
  wipe_stack();
  return status;
}

picnic_status picnic_coprocessor_generate_key(picnic_coprocessor *device,
                                              picnic_public_key *public_key) {
  picnic_wipe(public_key, sizeof *public_key);
  picnic_status status = public_key ? check_takes_secrets(device) : PICNIC_INVALID_ARGUMENT;
  if (status == PICNIC_OK) {
    status = device->description.can_generate ? check_may_replace(device) : PICNIC_UNSUPPORTED;
  }
  if (status == PICNIC_OK) {
    status = ask_with_entropy(device, (device_request){.opcode = OPCODE_GENERATE_KEY}, REASON_NONE);
  }
  if (status == PICNIC_OK) {
    forget_key(device);
    status = adopt_key(device, NULL);
  }
  if (status == PICNIC_OK) {
    *public_key = device->public_key;
  }
  return status;
}

picnic_status picnic_coprocessor_get_public_key(picnic_coprocessor *device,
                                                picnic_public_key *public_key,
                                                picnic_key_origin *origin) {
  picnic_wipe(public_key, sizeof *public_key);
  picnic_wipe(origin, sizeof *origin);
  picnic_public_key held = {0};
  picnic_status status = public_key ? check_trust(device) : PICNIC_INVALID_ARGUMENT;
  if (status == PICNIC_OK) {
    status = device->description.can_sign ? ask_for_public_key(device, &held) : PICNIC_UNSUPPORTED;
  }
  if (status != PICNIC_OK) {
    return status;
  }
  /* Another program has replaced it. */
  if (device->own_key == PICNIC_ORIGIN_GENERATED && !are_equal(&held, &device->public_key)) {
    forget_key(device);
  }
  device->public_key = held;
  *public_key = held;
  if (origin) {
    *origin = device->link.status.held_key;
  }
  return PICNIC_OK;
}
