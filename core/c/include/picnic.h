/* Picnic 3.0 signatures.
 *
 * The core allocates nothing, does no I/O and keeps no state of its own. Calls may run in
 * parallel as long as each has its own workspace. */
#ifndef PICNIC_H
#define PICNIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  PICNIC_MAX_SET_ID = 12,
  PICNIC_MAX_SECRET_KEY_BYTES = 97,
  PICNIC_MAX_ENTROPY_BYTES = 64,
  PICNIC_HASH_STATE_BYTES = 201,
  PICNIC_MAX_BACKENDS = 4,
  /* Constants, workspaces and pending verifications must start at a multiple of this. */
  PICNIC_ALIGNMENT = 64,
};

typedef enum {
  PICNIC_OK = 0,
  PICNIC_INVALID_SIGNATURE = -1,
  PICNIC_MALFORMED_KEY = -2,
  /* The secret key does not encrypt its public key's plaintext to its ciphertext. */
  PICNIC_KEY_MISMATCH = -3,
  PICNIC_BAD_CONSTANTS = -4,
  /* Never returned by the core; for the glue that allocates on its behalf. */
  PICNIC_OUT_OF_MEMORY = -5,
  PICNIC_INVALID_ARGUMENT = -6,
  /* Two computations that must agree did not. */
  PICNIC_FAULT = -7,
} picnic_status;

typedef struct picnic_set picnic_set;
typedef struct picnic_backend picnic_backend;
typedef struct picnic_constants picnic_constants;
typedef struct picnic_pending picnic_pending;

typedef struct {
  const uint8_t *data;
  size_t length;
} picnic_bytes;

/* A message, delivered in chunks. `read` is called with index 0, 1, 2, ... until it returns an
 * empty chunk. Signing reads the message twice, and both passes MUST give the same bytes:
 * otherwise two signatures can share their seeds, which reveals the key. */
typedef struct {
  picnic_bytes (*read)(const void *source, size_t index);
  const void *source;
} picnic_message;

/* What an operation runs on. The constants decide the parameter set. */
typedef struct {
  const picnic_backend *backend;
  const picnic_constants *constants;
  /* picnic_workspace_bytes() bytes, with any contents. No secret is left in it. To verify,
   * picnic_verify_workspace_bytes() are enough. */
  void *workspace;
} picnic_resources;

typedef struct {
  const char *name;
  const picnic_backend *backend;
} picnic_named_backend;

/* Lists the backends that this CPU runs, fastest first, and returns how many. Not in
 * WebAssembly, where each module has one. */
size_t picnic_native_backends(picnic_named_backend backends[PICNIC_MAX_BACKENDS]);

/* The set with this id byte, or NULL. */
const picnic_set *picnic_find_set(unsigned id);

size_t picnic_public_key_bytes(const picnic_set *set);
size_t picnic_secret_key_bytes(const picnic_set *set);
size_t picnic_max_signature_bytes(const picnic_set *set);
size_t picnic_constants_bytes(const picnic_set *set);
/* Enough for every operation. */
size_t picnic_workspace_bytes(const picnic_set *set);
/* Enough to derive the constants and to verify. It is never more than the figure above. */
size_t picnic_verify_workspace_bytes(const picnic_set *set);

/* Fills picnic_constants_bytes() bytes with the set's LowMC constants, and checks them against
 * a stored digest. They are then read-only, and serve any backend and thread. Every operation
 * refuses constants that failed the check. */
picnic_status picnic_derive_constants(picnic_constants *constants, const picnic_set *set,
                                      const picnic_backend *backend, void *workspace);

/* Turns picnic_secret_key_bytes() secret random bytes into the key id || sk || C || p, in place:
 * sk and p are kept but for their padding, and id and C are overwritten. */
picnic_status picnic_complete_key(const picnic_resources *resources, uint8_t *secret_key);

/* Checks that a secret key is well formed and that its halves belong together. */
picnic_status picnic_check_key(const picnic_resources *resources, picnic_bytes secret_key);

/* `signature` has room for picnic_max_signature_bytes(), and is written only on success.
 * `entropy` is secret: twice the seed size for a hedged signature, or empty for a
 * deterministic one. */
picnic_status picnic_sign(const picnic_resources *resources, uint8_t *signature,
                          size_t *signature_length, const picnic_message *message,
                          picnic_bytes secret_key, picnic_bytes entropy);

/* All inputs may be hostile, and of any length. */
picnic_status picnic_verify(const picnic_resources *resources, picnic_bytes signature,
                            const picnic_message *message, picnic_bytes public_key);

/* picnic_verify() in three steps, so that several signatures of one set share the lanes of a vector
 * for their challenge hashes. Between the steps, each takes picnic_pending_bytes() bytes, and none
 * of the workspace. That figure is 0 for picnic3, whose challenge hash is short: it has no steps.
 */
size_t picnic_pending_bytes(const picnic_set *set);

/* PICNIC_OK is no verdict yet: it says that `pending` was filled. Any other status is final. */
picnic_status picnic_start_verify(const picnic_resources *resources, picnic_pending *pending,
                                  picnic_bytes signature, picnic_bytes public_key);

/* Once for one or more that were started, and that lie end to end. */
void picnic_hash_pending(picnic_pending *first, size_t count);

/* Once for each that was hashed. Gives its verdict. */
picnic_status picnic_finish_verify(picnic_pending *pending, const picnic_message *message);

/* The message may be secret. */
void picnic_shake256(const picnic_backend *backend, uint8_t *output, size_t output_length,
                     const picnic_message *message);

/* SHAKE256 over a stream, whose state the caller keeps between the parts. The state starts as
 * zeros, and after the last part its first 136 bytes are the digest. */
void picnic_resume_shake256(const picnic_backend *backend, uint8_t state[PICNIC_HASH_STATE_BYTES],
                            const picnic_message *part, bool is_last);

#endif
