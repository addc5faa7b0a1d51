/* The provider's entry, and its list of algorithms: provider-base(7). */
#include <openssl/core_names.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "operations.h"
#include "parameters.h"
#include "tls.h"

/* clang-format off */
#define FOR_EACH_SET_ID(apply) \
  apply(1) apply(2) apply(3) apply(4) apply(5) apply(6) \
  apply(7) apply(8) apply(9) apply(10) apply(11) apply(12)
/* clang-format on */

/* A provider is not told by which name it was asked for. So neither a set's name nor its OID may
 * name the key type: `-algorithm picnic3-L1` would make a key of the default set. But OpenSSL finds
 * a key's decoder by the description of its OID, so each description must. */
#define DESCRIPTION(set_id) ALGORITHM_NAME " (key format " #set_id ")"
#define AND_DESCRIPTION(set_id) ":" DESCRIPTION(set_id)
#define KEY_NAMES ALGORITHM_NAME ":" SIGNATURE_OID FOR_EACH_SET_ID(AND_DESCRIPTION)

#define ALGORITHM(properties, functions)                                                           \
  {KEY_NAMES, "provider=picnic" properties, functions, "Picnic 3.0"}

static const OSSL_ALGORITHM key_types[] = {ALGORITHM("", key_management), {0}};

static const OSSL_ALGORITHM signatures[] = {ALGORITHM("", signature_functions), {0}};

static const OSSL_ALGORITHM decoders[] = {
    ALGORITHM(",input=der,structure=SubjectPublicKeyInfo", public_der_decoder),
    ALGORITHM(",input=der,structure=PrivateKeyInfo", private_der_decoder),
    {0},
};

static const OSSL_ALGORITHM encoders[] = {
    ALGORITHM(",output=der,structure=SubjectPublicKeyInfo", public_der_encoder),
    ALGORITHM(",output=pem,structure=SubjectPublicKeyInfo", public_pem_encoder),
    ALGORITHM(",output=der,structure=PrivateKeyInfo", private_der_encoder),
    ALGORITHM(",output=pem,structure=PrivateKeyInfo", private_pem_encoder),
    ALGORITHM(",output=text", text_encoder),
    {0},
};

static const OSSL_ALGORITHM *algorithms_for(void *host, int operation, int *must_not_cache) {
  (void)host;
  *must_not_cache = false;
  switch (operation) {
  case OSSL_OP_KEYMGMT:
    return key_types;
  case OSSL_OP_SIGNATURE:
    return signatures;
  case OSSL_OP_DECODER:
    return decoders;
  case OSSL_OP_ENCODER:
    return encoders;
  default:
    return NULL;
  }
}

/* Having none of a kind is a success. A failure would stop all TLS in the program. */
static int describe_capability(void *host, const char *capability, OSSL_CALLBACK *receive,
                               void *receiver) {
  (void)host;
  return strcmp(capability, "TLS-SIGALG") != 0 || describe_signature_scheme(receive, receiver);
}

static const OSSL_PARAM *known_facts(void *host) {
  (void)host;
  static const OSSL_PARAM list[] = {
      OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_NAME, NULL, 0),
      OSSL_PARAM_utf8_ptr(OSSL_PROV_PARAM_VERSION, NULL, 0),
      OSSL_PARAM_int(OSSL_PROV_PARAM_STATUS, NULL),
      OSSL_PARAM_END,
  };
  return list;
}

static int tell_facts(void *host, OSSL_PARAM list[]) {
  (void)host;
  const bool is_running = true;
  return answer_text(list, OSSL_PROV_PARAM_NAME, "picnic-pq") &&
         answer_text(list, OSSL_PROV_PARAM_VERSION, PICNIC_PQ_VERSION) &&
         answer_number(list, OSSL_PROV_PARAM_STATUS, is_running);
}

static const OSSL_ITEM *reasons(void *host) {
  (void)host;
  return reason_texts;
}

static const OSSL_DISPATCH provider_functions[] = {
    PROVIDE(PROVIDER_QUERY_OPERATION, algorithms_for),
    PROVIDE(PROVIDER_GET_CAPABILITIES, describe_capability),
    PROVIDE(PROVIDER_GETTABLE_PARAMS, known_facts),
    PROVIDE(PROVIDER_GET_PARAMS, tell_facts),
    PROVIDE(PROVIDER_GET_REASON_STRINGS, reasons),
    PROVIDE(PROVIDER_TEARDOWN, free),
    {0, NULL},
};

static bool register_key_oids(const openssl_host *host) {
#define OID_AND_DESCRIPTION(set_id) {KEY_OID(set_id), DESCRIPTION(set_id)},
  static const struct {
    const char *oid;
    const char *description;
  } keys[PICNIC_MAX_SET_ID] = {FOR_EACH_SET_ID(OID_AND_DESCRIPTION)};
  bool is_done = true;
  for (size_t i = 0; is_done && i < PICNIC_MAX_SET_ID; i++) {
    is_done = host->create_object(host->handle, keys[i].oid, keys[i].oid, keys[i].description);
  }
  return is_done;
}

/* This is how X.509 gets from a certificate's signature algorithm to our keys. The OIDs of
 * signatures over a digest are left unknown, and so are refused. */
static bool register_signature_oid(const openssl_host *host) {
  const char *no_digest = "";
  return host->create_object(host->handle, SIGNATURE_OID, ALGORITHM_NAME, ALGORITHM_NAME) &&
         host->add_signature_id(host->handle, SIGNATURE_OID, no_digest, SIGNATURE_OID);
}

/* All library contexts share the table of OIDs, and OpenSSL looks and adds in two steps. */
static bool register_oids(const openssl_host *host) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  const bool is_done = register_signature_oid(host) && register_key_oids(host);
  pthread_mutex_unlock(&lock);
  return is_done;
}

__attribute__((visibility("default"))) int OSSL_provider_init(const OSSL_CORE_HANDLE *handle,
                                                              const OSSL_DISPATCH *in,
                                                              const OSSL_DISPATCH **out,
                                                              void **provctx) {
  openssl_host *const host = calloc(1, sizeof *host);
  if (!host) {
    return false;
  }
  host->handle = handle;
  host->offered = in;
  if (!find_host_functions(host, in) || !register_oids(host)) {
    free(host);
    return false;
  }
  *out = provider_functions;
  *provctx = host;
  return true;
}
