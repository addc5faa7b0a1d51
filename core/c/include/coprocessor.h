/* The host of the FPGA coprocessor, over its three device files.
 *
 * A device serves one connection at a time, and a connection one call. As in picnic.h, any pointer
 * may be NULL, and a function that fails leaves its outputs empty. After PICNIC_DEVICE_FAILED or
 * PICNIC_DEVICE_SILENT, close the connection and open another. */
#ifndef PICNIC_COPROCESSOR_H
#define PICNIC_COPROCESSOR_H

#include "picnic.h"

typedef struct picnic_coprocessor picnic_coprocessor;

/* Each path names a character device or a FIFO. `sdi` may be NULL, and then nothing can be loaded,
 * generated or signed. What an earlier host left unfinished is dropped, and its key is kept. After
 * PICNIC_CANNOT_OPEN, errno says why. */
PICNIC_CHECKED_API picnic_status picnic_coprocessor_open(picnic_coprocessor **device,
                                                         const char *pdi, const char *sdi,
                                                         const char *pdo);

/* Erases a key that this connection loaded, and never a generated one. It releases the connection
 * in any case: a failure means that the loaded key may still be on the device. NULL is closed. */
PICNIC_CHECKED_API picnic_status picnic_coprocessor_close(picnic_coprocessor *device);

/* What a device was built for. */
typedef struct {
  const picnic_set *set;
  bool can_sign;
  bool can_verify;
  bool can_generate;
  size_t max_message_bytes;
} picnic_coprocessor_description;

/* All zero for NULL. */
PICNIC_API picnic_coprocessor_description
picnic_coprocessor_describe(const picnic_coprocessor *device);

/* Keys
 *
 * A generated key has no copy. So loading and generating replace one only if this connection
 * generated it, and otherwise give PICNIC_KEY_IN_THE_WAY until it is erased. */

/* The caller may wipe its copy at once. */
PICNIC_CHECKED_API picnic_status picnic_coprocessor_load_key(picnic_coprocessor *device,
                                                             picnic_bytes secret_key);

/* The secret key never leaves the device, and stays there when the connection is closed. */
PICNIC_CHECKED_API picnic_status picnic_coprocessor_generate_key(picnic_coprocessor *device,
                                                                 picnic_public_key *public_key);

typedef enum {
  PICNIC_ORIGIN_NONE = 0,
  PICNIC_ORIGIN_LOADED = 1,
  PICNIC_ORIGIN_GENERATED = 2,
} picnic_key_origin;

/* Of the key that the device holds, or PICNIC_NO_KEY. `origin` may be NULL. */
PICNIC_CHECKED_API picnic_status picnic_coprocessor_get_public_key(picnic_coprocessor *device,
                                                                   picnic_public_key *public_key,
                                                                   picnic_key_origin *origin);

/* Erases the key, whatever its origin, and all that came from it. */
PICNIC_CHECKED_API picnic_status picnic_coprocessor_erase(picnic_coprocessor *device);

/* Signatures, which have no context */

/* A hedged signature by the key that the device holds. `signature` has room for
 * picnic_max_signature_bytes(), and is written only once the signature has verified in software.
 * After PICNIC_SIGNATURE_WITHHELD, only erasing and closing reach the device. */
PICNIC_CHECKED_API picnic_status picnic_coprocessor_sign(picnic_coprocessor *device,
                                                         picnic_room signature,
                                                         size_t *signature_length,
                                                         picnic_bytes message);

/* For other languages: 1 if the verdict below is valid, and otherwise 0. `reason` may be NULL. */
PICNIC_CHECKED_API int picnic_coprocessor_is_valid(picnic_coprocessor *device,
                                                   picnic_bytes signature, picnic_bytes message,
                                                   picnic_bytes public_key, picnic_status *reason);

/* The device's own verdict. It leaves the key that is held alone. */
PICNIC_CHECKED_INLINE picnic_verdict picnic_coprocessor_verify(picnic_coprocessor *device,
                                                               picnic_bytes signature,
                                                               picnic_bytes message,
                                                               picnic_bytes public_key) {
  picnic_verdict verdict = {false, PICNIC_INVALID_SIGNATURE};
  verdict.is_valid =
      picnic_coprocessor_is_valid(device, signature, message, public_key, &verdict.reason) == 1;
  return verdict;
}

#ifndef PICNIC_FOREIGN_CALLS
#pragma GCC poison picnic_coprocessor_is_valid
#endif

#endif
