#include "coprocessor/connection.h"

#include <errno.h>
#include <stdlib.h>

#include "base/secrets.h"
#include "library/randomness.h"

static void release(picnic_coprocessor *device) {
  const int error = errno;
  close_link(&device->link);
  free(device->checker_room.data);
  free(device);
  errno = error;
}

/* The buffers have room for the signatures of these. */
static bool is_built_in_hardware(const picnic_set *set) {
  return set == picnic_set_named("picnic-L1-FS") || set == picnic_set_named("picnic-L5-FS");
}

picnic_status picnic_coprocessor_open(picnic_coprocessor **device, const char *pdi, const char *sdi,
                                      const char *pdo) {
  if (device) {
    *device = NULL;
  }
  if (!device || !pdi || !pdo) {
    return PICNIC_INVALID_ARGUMENT;
  }
  picnic_coprocessor *const opened = calloc(1, sizeof *opened);
  if (!opened) {
    return PICNIC_OUT_OF_MEMORY;
  }
  picnic_status status = open_link(&opened->link, pdi, sdi, pdo);
  opened->description = opened->link.status.description;
  if (status == PICNIC_OK && !is_built_in_hardware(opened->description.set)) {
    status = PICNIC_UNSUPPORTED;
  }
  if (status == PICNIC_OK) {
    *device = opened;
  } else {
    release(opened);
  }
  return status;
}

picnic_coprocessor_description picnic_coprocessor_describe(const picnic_coprocessor *device) {
  return device ? device->description : (picnic_coprocessor_description){0};
}

picnic_status check_trust(const picnic_coprocessor *device) {
  return device ? device->fault : PICNIC_INVALID_ARGUMENT;
}

picnic_status check_takes_secrets(const picnic_coprocessor *device) {
  const picnic_status status = check_trust(device);
  if (status != PICNIC_OK) {
    return status;
  }
  if (!device->description.can_sign) {
    return PICNIC_UNSUPPORTED;
  }
  return device->link.ports.sdi == NO_PORT ? PICNIC_INVALID_ARGUMENT : PICNIC_OK;
}

picnic_status distrust_device(picnic_coprocessor *device, picnic_status fault) {
  wipe_answer(&device->link);
  device->fault = fault;
  return fault;
}

picnic_status ask_device(picnic_coprocessor *device, const device_request *request,
                         unsigned fair_reason) {
  const picnic_status status = exchange_packets(&device->link, request);
  const unsigned reason = device->link.status.reason;
  if (status != PICNIC_OK || reason == REASON_NONE) {
    return status;
  }
  if (reason != fair_reason || device->link.answer_length > 0) {
    return distrust_device(device, PICNIC_DEVICE_FAILED);
  }
  return reason == REASON_NO_KEY ? PICNIC_NO_KEY : PICNIC_INVALID_SIGNATURE;
}

picnic_status ask_with_entropy(picnic_coprocessor *device, device_request request,
                               unsigned fair_reason) {
  uint8_t entropy[PICNIC_MAX_ENTROPY_BYTES];
  const size_t length = picnic_security_bits(device->description.set) / 4;
  request.secret = (packet_field){SEGMENT_ENTROPY, {entropy, length}};
  picnic_status status = take_randomness(entropy, length);
  if (status == PICNIC_OK) {
    status = ask_device(device, &request, fair_reason);
  }
  wipe(entropy, sizeof entropy);
  wipe_stack();
  return status;
}

void forget_key(picnic_coprocessor *device) {
  device->public_key = (picnic_public_key){0};
  device->own_key = PICNIC_ORIGIN_NONE;
}

picnic_status picnic_coprocessor_erase(picnic_coprocessor *device) {
  if (!device) {
    return PICNIC_INVALID_ARGUMENT;
  }
  const picnic_status status =
      ask_device(device, &(device_request){.opcode = OPCODE_ERASE}, REASON_NONE);
  if (status != PICNIC_OK) {
    return status;
  }
  if (device->link.status.held_key != PICNIC_ORIGIN_NONE) {
    return distrust_device(device, PICNIC_DEVICE_FAILED);
  }
  forget_key(device);
  return PICNIC_OK;
}

/* It asks first, since another program may have generated a key in its place. */
static picnic_status erase_loaded_key(picnic_coprocessor *device) {
  const picnic_status status =
      exchange_packets(&device->link, &(device_request){.opcode = OPCODE_DESCRIBE});
  if (status != PICNIC_OK) {
    return status;
  }
  /* A device that has been wrong before may be wrong about this. */
  return device->link.status.held_key == PICNIC_ORIGIN_GENERATED ? device->fault
                                                                 : picnic_coprocessor_erase(device);
}

picnic_status picnic_coprocessor_close(picnic_coprocessor *device) {
  if (!device) {
    return PICNIC_OK;
  }
  const picnic_status status =
      device->own_key == PICNIC_ORIGIN_LOADED ? erase_loaded_key(device) : PICNIC_OK;
  release(device);
  return status;
}
