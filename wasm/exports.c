/* The WebAssembly module's interface. ts/src/engine is its only caller.
 *
 * The heap holds the constants of each set in use, and after them the workspace and the
 * signature of the set that was prepared last. */
#include "backend/backend.h"
#include "base/secrets.h"
#include "include/picnic.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

enum {
  INTERFACE_VERSION = 1,
  PAGE_BYTES = 65536,
  WINDOW_BYTES = 16384,
  KEY_BUFFER_BYTES = 128,
};

#ifdef __wasm_simd128__
static const picnic_backend *const backend = &picnic_backend_simd128;
#else
static const picnic_backend *const backend = &picnic_backend_portable;
#endif

/* The linker's name for the first byte after the stack and the data. */
extern uint8_t __heap_base; /* NOLINT(*-reserved-identifier,cert-dcl*) */

static uint8_t key[KEY_BUFFER_BYTES];
static uint8_t window[WINDOW_BYTES];
static const picnic_constants *constants_by_id[PICNIC_MAX_SET_ID + 1];
static size_t constants_bytes;
static uint8_t *signature;

/* Copies the message's next bytes to `to`, and returns how many. Index 0 starts again. */
__attribute__((import_module("host"), import_name("read_message"))) size_t
read_message(size_t index, uint8_t *to, size_t capacity);

static picnic_bytes read_through_window(const void *source, size_t index) {
  (void)source;
  return (picnic_bytes){window, read_message(index, window, sizeof window)};
}

static const picnic_message message = {.read = read_through_window};

static uint8_t *end_of_constants(void) {
  const size_t misalignment = (0 - (uintptr_t)&__heap_base) % PICNIC_ALIGNMENT;
  return &__heap_base + misalignment + constants_bytes;
}

static bool grow_memory_to(const uint8_t *end) {
  const size_t pages = divide_up((uintptr_t)end, PAGE_BYTES);
  const size_t present = __builtin_wasm_memory_size(0);
  return pages <= present || __builtin_wasm_memory_grow(0, pages - present) != SIZE_MAX;
}

static picnic_resources resources_for(unsigned id) {
  return (picnic_resources){backend, constants_by_id[id], end_of_constants()};
}

int EXPORT(interface_version)(void) {
  return INTERFACE_VERSION;
}

int EXPORT(uses_simd)(void) {
#ifdef __wasm_simd128__
  return 1;
#else
  return 0;
#endif
}

uint8_t *EXPORT(key_buffer)(void) {
  return key;
}

uint8_t *EXPORT(signature_buffer)(void) {
  return signature;
}

/* Must succeed before each operation that takes an id. Nothing else grows the memory. */
picnic_status EXPORT(prepare)(unsigned id) {
  const picnic_set *set = picnic_find_set(id);
  if (!set) {
    return PICNIC_MALFORMED_KEY;
  }
  uint8_t *const new_constants = end_of_constants();
  const size_t new_bytes = constants_by_id[id] ? 0 : picnic_constants_bytes(set);
  uint8_t *const workspace = new_constants + new_bytes;
  signature = workspace + picnic_workspace_bytes(set);
  if (!grow_memory_to(signature + picnic_max_signature_bytes(set))) {
    return PICNIC_OUT_OF_MEMORY;
  }
  if (constants_by_id[id]) {
    return PICNIC_OK;
  }
  picnic_constants *const constants = (picnic_constants *)new_constants;
  const picnic_status status = picnic_derive_constants(constants, set, backend, workspace);
  if (status == PICNIC_OK) {
    constants_by_id[id] = constants;
    constants_bytes += new_bytes;
  }
  return status;
}

picnic_status EXPORT(verify)(unsigned id, size_t signature_length) {
  const picnic_resources resources = resources_for(id);
  const picnic_bytes public_key = {key, picnic_public_key_bytes(picnic_find_set(id))};
  return picnic_verify(&resources, (picnic_bytes){signature, signature_length}, &message,
                       public_key);
}

/* The digest, of at most 128 bytes, goes to the key buffer. */
void EXPORT(shake256)(size_t output_length) {
  picnic_shake256(backend, key, output_length, &message);
  wipe(window, sizeof window);
}

#ifndef VERIFY_ONLY

static uint8_t entropy[PICNIC_MAX_ENTROPY_BYTES];
static uint8_t saved_hash[PICNIC_HASH_STATE_BYTES];

uint8_t *EXPORT(hash_state)(void) {
  return saved_hash;
}

void EXPORT(resume_shake256)(bool is_last) {
  picnic_resume_shake256(backend, saved_hash, &message, is_last);
  wipe(window, sizeof window);
}

static picnic_bytes secret_key_of(unsigned id) {
  return (picnic_bytes){key, picnic_secret_key_bytes(picnic_find_set(id))};
}

uint8_t *EXPORT(entropy_buffer)(void) {
  return entropy;
}

/* The caller takes the key from the key buffer, and wipes it. */
picnic_status EXPORT(complete_key)(unsigned id) {
  const picnic_resources resources = resources_for(id);
  return picnic_complete_key(&resources, key);
}

picnic_status EXPORT(check_key)(unsigned id) {
  const picnic_resources resources = resources_for(id);
  const picnic_status status = picnic_check_key(&resources, secret_key_of(id));
  wipe(key, sizeof key);
  return status;
}

/* Returns the signature's length, or a negative status. */
int EXPORT(sign)(unsigned id, size_t entropy_length) {
  const picnic_resources resources = resources_for(id);
  size_t length = 0;
  const picnic_status status =
      picnic_sign(&resources, signature, &length, &message, secret_key_of(id),
                  (picnic_bytes){entropy, entropy_length});
  wipe(key, sizeof key);
  wipe(entropy, sizeof entropy);
  wipe(window, sizeof window);
  return status == PICNIC_OK ? (int)length : status;
}

#endif
