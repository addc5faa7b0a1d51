/* Picnic 3.0 signatures.
 *
 * Any pointer may be NULL, and any input hostile: a function that cannot do its work says so, and
 * leaves its outputs empty. A function that verifies never returns a status. */
#ifndef PICNIC_H
#define PICNIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "linkage.h"

enum {
  PICNIC_MAX_SET_ID = 12,
  PICNIC_MAX_PUBLIC_KEY_BYTES = 65,
  PICNIC_MAX_SECRET_KEY_BYTES = 97,
  PICNIC_MAX_ENTROPY_BYTES = 64,
  PICNIC_MAX_CONTEXT_BYTES = 255,
  PICNIC_MAX_BACKENDS = 4,
  PICNIC_MAX_BATCH = 255,
};

typedef enum {
  PICNIC_OK = 0,
  PICNIC_INVALID_SIGNATURE = -1,
  PICNIC_MALFORMED_KEY = -2,
  /* The secret key does not encrypt its public key's plaintext to its ciphertext. */
  PICNIC_KEY_MISMATCH = -3,
  PICNIC_BAD_CONSTANTS = -4,
  PICNIC_OUT_OF_MEMORY = -5,
  PICNIC_INVALID_ARGUMENT = -6,
  /* Two computations that must agree did not. */
  PICNIC_FAULT = -7,
  PICNIC_NO_RANDOMNESS = -8,
  /* The entropy copies the end of the key, as random bytes never do. */
  PICNIC_UNSAFE_ENTROPY = -9,
  /* A reader failed, or its message was shorter or longer than was said. */
  PICNIC_READ_FAILED = -10,
  /* A reader gave other bytes the second time. */
  PICNIC_MESSAGE_CHANGED = -11,
  /* Another call is using the engine. */
  PICNIC_BUSY = -12,
  /* Only the functions of coprocessor.h give the rest. */
  PICNIC_CANNOT_OPEN = -13,
  PICNIC_NOT_A_DEVICE = -14,
  /* A port failed, or an answer was wrong. */
  PICNIC_DEVICE_FAILED = -15,
  PICNIC_DEVICE_SILENT = -16,
  PICNIC_SIGNATURE_WITHHELD = -17,
  /* The device was built for another set, or without this operation. */
  PICNIC_UNSUPPORTED = -18,
  PICNIC_MESSAGE_TOO_LONG = -19,
  PICNIC_NO_KEY = -20,
  /* The device holds a generated key, which has no copy. */
  PICNIC_KEY_IN_THE_WAY = -21,
} picnic_status;

/* A sentence for a log or a user. */
PICNIC_API const char *picnic_status_text(picnic_status status);

typedef struct {
  const uint8_t *data;
  size_t length;
} picnic_bytes;

/* Memory for the library to write to, at any alignment. */
typedef struct {
  uint8_t *data;
  size_t length;
} picnic_room;

/* Sets memory to zero in a way that no compiler removes. Use it on a secret key when you are done.
 */
PICNIC_API void picnic_wipe(void *memory, size_t length);

/* Parameter sets */

typedef struct picnic_set picnic_set;

/* The set with this name, such as "picnic-L1-FS", or with this id byte. NULL if there is none. */
PICNIC_API const picnic_set *picnic_set_named(const char *name);
PICNIC_API const picnic_set *picnic_find_set(unsigned id);

/* For NULL, these give "" or 0. */
PICNIC_API const char *picnic_set_name(const picnic_set *set);
PICNIC_API unsigned picnic_set_id(const picnic_set *set);
/* What the set claims against a classical attacker: 128, 192 or 256. */
PICNIC_API unsigned picnic_security_bits(const picnic_set *set);
PICNIC_API size_t picnic_public_key_bytes(const picnic_set *set);
PICNIC_API size_t picnic_secret_key_bytes(const picnic_set *set);
PICNIC_API size_t picnic_max_signature_bytes(const picnic_set *set);

/* Without set-up
 *
 * These allocate, take the system's randomness, and run on the fastest backend. Any number of
 * threads may call them at once. A set's constants, and a few workspaces that hold no secret, are
 * kept from its first use until the process ends. */

/* The first `length` bytes are the key, and the first of those is its set's id. */
typedef struct {
  uint8_t data[PICNIC_MAX_SECRET_KEY_BYTES];
  size_t length;
} picnic_secret_key;

typedef struct {
  uint8_t data[PICNIC_MAX_PUBLIC_KEY_BYTES];
  size_t length;
} picnic_public_key;

typedef struct {
  uint8_t *data;
  size_t length;
} picnic_signature;

PICNIC_CHECKED_API picnic_status picnic_generate_key_pair(picnic_secret_key *secret_key,
                                                          picnic_public_key *public_key,
                                                          const picnic_set *set);

/* Also checks that the secret key's halves belong together. */
PICNIC_CHECKED_API picnic_status picnic_get_public_key(picnic_public_key *public_key,
                                                       picnic_bytes secret_key);

/* Checks that the bytes are a well-formed public key, and copies them. */
PICNIC_CHECKED_API picnic_status picnic_read_public_key(picnic_public_key *public_key,
                                                        picnic_bytes encoded);

/* The same for a file of one public key: PEM as `picnic-pq keygen` writes it, DER, or those bytes.
 * Other text may stand around PEM, which must be ASCII or UTF-8. */
PICNIC_CHECKED_API picnic_status picnic_import_public_key(picnic_public_key *public_key,
                                                          picnic_bytes file);

/* A hedged signature, to be released by picnic_free_signature(). */
PICNIC_CHECKED_API picnic_status picnic_sign_message(picnic_signature *signature,
                                                     picnic_bytes message, picnic_bytes secret_key);

/* The context says what the signature is for, in 1 to PICNIC_MAX_CONTEXT_BYTES bytes, and the
 * verifier must give the same. {NULL, 0} is no context. */
PICNIC_CHECKED_API picnic_status picnic_sign_with_context(picnic_signature *signature,
                                                          picnic_bytes message,
                                                          picnic_bytes context,
                                                          picnic_bytes secret_key);

/* Leaves it empty. An empty one may be freed again. */
PICNIC_API void picnic_free_signature(picnic_signature *signature);

/* For other languages, in which any structure may count as true: 1 for a valid signature, and
 * otherwise 0. `reason` may be NULL. C and C++ have the two functions below. */
PICNIC_CHECKED_API int picnic_is_valid(picnic_bytes signature, picnic_bytes message,
                                       picnic_bytes context, picnic_bytes public_key,
                                       picnic_status *reason);

/* A structure, so that neither `if (verdict)` nor `verdict == PICNIC_OK` compiles. */
typedef struct {
  bool is_valid;
  /* If it is not: PICNIC_INVALID_SIGNATURE, or why the check could not be made. */
  picnic_status reason;
} picnic_verdict;

PICNIC_CHECKED_INLINE picnic_verdict picnic_verify_with_context(picnic_bytes signature,
                                                                picnic_bytes message,
                                                                picnic_bytes context,
                                                                picnic_bytes public_key) {
  picnic_verdict verdict = {false, PICNIC_INVALID_SIGNATURE};
  verdict.is_valid = picnic_is_valid(signature, message, context, public_key, &verdict.reason) == 1;
  return verdict;
}

PICNIC_CHECKED_INLINE picnic_verdict picnic_verify_message(picnic_bytes signature,
                                                           picnic_bytes message,
                                                           picnic_bytes public_key) {
  const picnic_bytes no_context = {NULL, 0};
  return picnic_verify_with_context(signature, message, no_context, public_key);
}

/* With your own memory
 *
 * An engine runs one set in memory that you supply, with randomness that you supply. It allocates
 * nothing, does no I/O, and keeps no secret between calls. It serves one call at a time. */

typedef struct picnic_engine picnic_engine;
typedef struct picnic_backend picnic_backend;

typedef struct {
  const char *name;
  const picnic_backend *backend;
} picnic_named_backend;

/* Lists the backends that this CPU runs, fastest first, and returns how many. */
PICNIC_API size_t picnic_native_backends(picnic_named_backend backends[PICNIC_MAX_BACKENDS]);

/* All but the set may be left zero. */
typedef struct {
  const picnic_set *set;
  /* By default, the fastest. */
  const picnic_backend *backend;
  /* An engine of this set, which must outlive this one. They then share its constants. */
  const picnic_engine *constants_of;
  /* Saves memory with some sets. Whatever needs a secret key is then refused. */
  bool only_verifies;
  /* How many signatures share a vector's lanes for their last hash, up to PICNIC_MAX_BATCH. Each
   * takes more memory, and 8 fill the widest vector. picnic3 has no such hash, and needs none. */
  size_t batch;
} picnic_engine_options;

/* The room that such an engine needs, or 0 if the options are wrong. */
PICNIC_API size_t picnic_engine_bytes(const picnic_engine_options *options);

/* The engine lies within `room`, which must not move. There is nothing to close: when you are done
 * with the engine, the room is yours again. */
PICNIC_CHECKED_API picnic_status picnic_open_engine(picnic_engine **engine, picnic_room room,
                                                    const picnic_engine_options *options);

/* Copies up to `capacity` of the message's bytes from `offset` on, and returns how many, as pread()
 * does. At the message's end, and after a failure, it returns 0. */
typedef size_t picnic_reader(void *source, uint64_t offset, uint8_t *buffer, size_t capacity);

/* A message: either `bytes`, or `length` bytes that `read` gives. The rest is left zero.
 *
 * Signing goes through a message twice, and would give away the key if the two passes differed. So
 * it compares a reader's passes, at the cost of two more hashes. `bytes` must not change during the
 * call: give a file that others may write to through a reader, and not through mmap(). */
typedef struct {
  picnic_bytes bytes;
  picnic_reader *read;
  void *source;
  uint64_t length;
  /* As for picnic_sign_with_context(). */
  picnic_bytes context;
} picnic_input;

/* `random` is picnic_secret_key_bytes() secret random bytes. */
PICNIC_CHECKED_API picnic_status picnic_engine_make_key_pair(picnic_engine *engine,
                                                             picnic_secret_key *secret_key,
                                                             picnic_public_key *public_key,
                                                             picnic_bytes random);

/* As picnic_get_public_key(). */
PICNIC_CHECKED_API picnic_status picnic_engine_get_public_key(picnic_engine *engine,
                                                              picnic_public_key *public_key,
                                                              picnic_bytes secret_key);

/* `signature` has room for picnic_max_signature_bytes(), and is written only on success.
 * `entropy` is secret: picnic_security_bits() / 4 random bytes for a hedged signature, or none for
 * a deterministic one. */
PICNIC_CHECKED_API picnic_status picnic_engine_sign(picnic_engine *engine, picnic_room signature,
                                                    size_t *signature_length,
                                                    const picnic_input *message,
                                                    picnic_bytes secret_key, picnic_bytes entropy);

/* A signature to verify. The last two members are the answer. */
typedef struct {
  picnic_bytes signature;
  picnic_input message;
  picnic_bytes public_key;
  bool is_valid;
  picnic_status reason;
} picnic_claim;

/* For other languages: 1 if the verdict below is valid, and otherwise 0. */
PICNIC_CHECKED_API int picnic_engine_are_valid(picnic_engine *engine, picnic_claim *claims,
                                               size_t count);

/* Answers each claim. The verdict is valid if there is at least one, and all are. Otherwise it has
 * the reason of the first that is not. */
PICNIC_CHECKED_INLINE picnic_verdict picnic_engine_verify(picnic_engine *engine,
                                                          picnic_claim *claims, size_t count) {
  picnic_verdict verdict = {picnic_engine_are_valid(engine, claims, count) == 1, PICNIC_OK};
  for (size_t i = 0; claims && i < count && verdict.reason == PICNIC_OK; i++) {
    verdict.reason = claims[i].reason;
  }
  if (!claims || count == 0) {
    verdict.reason = PICNIC_INVALID_ARGUMENT;
  }
  return verdict;
}

/* Fills `digest` with SHAKE256 of a message without a context. The message may be secret. */
PICNIC_CHECKED_API picnic_status picnic_engine_shake256(picnic_engine *engine, picnic_room digest,
                                                        const picnic_input *message);

/* In C, `picnic_is_valid(...) == PICNIC_OK` would compile, and be true of a forgery. A binding that
 * is compiled from C, as cgo's are, defines this macro first. */
#ifndef PICNIC_FOREIGN_CALLS
#pragma GCC poison picnic_is_valid picnic_engine_are_valid
#endif

#endif
