/* The twelve sets in WebAssembly. The heap holds the constants of each set in use, and after them
 * the workspace and the signature of the set that was prepared last. */
#include "signatures.h"

enum { INTERFACE_VERSION = 1 };

static const picnic_constants *constants_by_id[PICNIC_MAX_SET_ID + 1];
static size_t constants_bytes;
static uint8_t *signature;

static uint8_t *end_of_constants(void) {
  return heap_start() + constants_bytes;
}

picnic_resources resources_for(unsigned id) {
  return (picnic_resources){BACKEND, constants_by_id[id], end_of_constants()};
}

int EXPORT(interface_version)(void) {
  return INTERFACE_VERSION;
}

uint8_t *signature_buffer(void) {
  return signature;
}

static size_t workspace_bytes(const picnic_set *set, bool only_to_verify) {
#ifdef VERIFY_ONLY
  only_to_verify = true;
#endif
  return only_to_verify ? picnic_verify_workspace_bytes(set) : picnic_workspace_bytes(set);
}

/* A caller that leaves out `only_to_verify` gets room for every operation. */
picnic_status EXPORT(prepare)(unsigned id, bool only_to_verify) {
  const picnic_set *set = picnic_find_set(id);
  if (!set) {
    return PICNIC_MALFORMED_KEY;
  }
  uint8_t *const new_constants = end_of_constants();
  const size_t new_bytes = constants_by_id[id] ? 0 : picnic_constants_bytes(set);
  uint8_t *const workspace = new_constants + new_bytes;
  signature = workspace + workspace_bytes(set, only_to_verify);
  if (!grow_memory_to(signature + picnic_max_signature_bytes(set))) {
    return PICNIC_OUT_OF_MEMORY;
  }
  if (constants_by_id[id]) {
    return PICNIC_OK;
  }
  picnic_constants *const constants = (picnic_constants *)new_constants;
  const picnic_status status = picnic_derive_constants(constants, set, BACKEND, workspace);
  if (status == PICNIC_OK) {
    constants_by_id[id] = constants;
    constants_bytes += new_bytes;
  }
  return status;
}
