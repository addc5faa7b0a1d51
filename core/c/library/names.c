/* Sets and statuses in words. */
#include <string.h>

#include "picnic/sets.h"

static const char *const set_names[PICNIC_MAX_SET_ID] = {
    "picnic-L1-FS", "picnic-L1-UR",   "picnic-L3-FS",   "picnic-L3-UR",
    "picnic-L5-FS", "picnic-L5-UR",   "picnic3-L1",     "picnic3-L3",
    "picnic3-L5",   "picnic-L1-full", "picnic-L3-full", "picnic-L5-full",
};

const picnic_set *picnic_set_named(const char *name) {
  for (unsigned id = 1; name && id <= PICNIC_MAX_SET_ID; id++) {
    if (strcmp(name, set_names[id - 1]) == 0) {
      return picnic_find_set(id);
    }
  }
  return NULL;
}

const char *picnic_set_name(const picnic_set *set) {
  return set ? set_names[set->id - 1] : "";
}

unsigned picnic_set_id(const picnic_set *set) {
  return set ? set->id : 0;
}

unsigned picnic_security_bits(const picnic_set *set) {
  return set ? (unsigned)(8 * set->seed_bytes) : 0;
}

const char *picnic_status_text(picnic_status status) {
  switch (status) {
  case PICNIC_OK:
    return "It worked.";
  case PICNIC_INVALID_SIGNATURE:
    return "This is not a raw signature by this key, over this message and context.";
  case PICNIC_MALFORMED_KEY:
    return "This is not one key of the kind and the set that belong here, or it is damaged.";
  case PICNIC_KEY_MISMATCH:
    return "The secret key is damaged: its halves do not belong together.";
  case PICNIC_BAD_CONSTANTS:
    return "The cipher's constants failed their check.";
  case PICNIC_OUT_OF_MEMORY:
    return "There is not enough memory.";
  case PICNIC_INVALID_ARGUMENT:
    return "An argument is missing, has a wrong length, or does not suit this engine or set.";
  case PICNIC_FAULT:
    return "Two computations that must agree did not. The hardware may be faulty.";
  case PICNIC_NO_RANDOMNESS:
    return "The system gave no random bytes.";
  case PICNIC_UNSAFE_ENTROPY:
    return "The entropy copies the end of the key.";
  case PICNIC_READ_FAILED:
    return "The message's reader failed, or gave fewer or more bytes than its length.";
  case PICNIC_MESSAGE_CHANGED:
    return "The message changed while it was signed, so no signature was made.";
  case PICNIC_BUSY:
    return "The engine is in use by another call.";
  case PICNIC_CANNOT_OPEN:
    return "A file of the device could not be opened.";
  case PICNIC_NOT_A_DEVICE:
    return "A path names no FIFO or device, names a terminal, or is given for two ports.";
  case PICNIC_DEVICE_FAILED:
    return "A port of the device failed, or its answer was wrong. Connect again.";
  case PICNIC_DEVICE_SILENT:
    return "The device was silent for 60 seconds. Check its paths, and connect again.";
  case PICNIC_SIGNATURE_WITHHELD:
    return "The device made a signature that is not valid, which was withheld. It may be faulty.";
  case PICNIC_UNSUPPORTED:
    return "The device was not built for this parameter set, or for this operation.";
  case PICNIC_MESSAGE_TOO_LONG:
    return "The message is longer than the device takes.";
  case PICNIC_NO_KEY:
    return "The device holds no key. Load or generate one.";
  case PICNIC_KEY_IN_THE_WAY:
    return "The device holds a generated key, which has no copy. To replace it, erase it first.";
  }
  return "The status is unknown.";
}
