/* What the provider asks of the OpenSSL that loaded it. It calls only the functions that it is
 * handed at start-up, and links no libcrypto, so that it also loads into Node, which has its own.
 */
#ifndef PROVIDER_HOST_H
#define PROVIDER_HOST_H

#include <openssl/core_dispatch.h>

#include "include/picnic.h"

/* The provider's context. */
typedef struct {
  const OSSL_CORE_HANDLE *handle;
  /* All that OpenSSL offered, which lasts as long as the provider. */
  const OSSL_DISPATCH *offered;
  OSSL_FUNC_core_new_error_fn *new_error;
  OSSL_FUNC_core_vset_error_fn *set_error;
  OSSL_FUNC_core_obj_create_fn *create_object;
  OSSL_FUNC_core_obj_add_sigid_fn *add_signature_id;
  OSSL_FUNC_BIO_read_ex_fn *read;
  OSSL_FUNC_BIO_write_ex_fn *write;
  OSSL_FUNC_CRYPTO_secure_zalloc_fn *allocate_secret;
  OSSL_FUNC_CRYPTO_secure_clear_free_fn *free_secret;
} openssl_host;

/* The codes of the provider's errors. Programs may test for them, so they never change. */
typedef enum {
  REASON_OPERATION_FAILED = 1,
  REASON_INVALID_KEY = 2,
  REASON_UNKNOWN_SET = 3,
  REASON_UNSUPPORTED = 4,
  REASON_TOO_LONG_FOR_TLS = 5,
  REASON_BAD_SIGNATURE = 6,
  REASON_CANNOT_ENCRYPT = 7,
} error_reason;

extern const OSSL_ITEM reason_texts[];

/* Whether OpenSSL offered every function. */
bool find_host_functions(openssl_host *host, const OSSL_DISPATCH *offered);

/* These two add to OpenSSL's queue of errors. They return false, for the caller to pass on. */
__attribute__((format(printf, 3, 4))) bool refuse(const openssl_host *host, error_reason reason,
                                                  const char *format, ...);
/* True, and silent, for PICNIC_OK. */
bool check_status(const openssl_host *host, picnic_status status);

/* Whether there were that many bytes. */
bool read_exactly(const openssl_host *host, OSSL_CORE_BIO *input, uint8_t *bytes, size_t length);
bool write_all(const openssl_host *host, OSSL_CORE_BIO *output, const void *bytes, size_t length);

/* An entry of a table of the provider's own functions. */
#define PROVIDE(id, function) {OSSL_FUNC_##id, (void (*)(void))(function)}

#endif
