/* provider-keymgmt(7). One key type serves all twelve sets, as EC's serves every curve, because
 * OpenSSL ties a signature's OID to one type. */
#include <openssl/core_names.h>
#include <string.h>

#include "generation.h"
#include "key.h"
#include "operations.h"
#include "parameters.h"

#define KEY_HALVES                                                                                 \
  OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, NULL, 0),                                       \
      OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, NULL, 0),                                  \
      OSSL_PARAM_utf8_string(SET_PARAMETER, NULL, 0)

static bool are_equal(picnic_bytes a, picnic_bytes b) {
  return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

static void *create(void *host) {
  return new_key(host);
}

static void destroy(void *key) {
  free_key(key);
}

/* Takes over the key that one of our decoders made. */
static void *load(const void *reference, size_t size) {
  provider_key **const decoded = (provider_key **)reference;
  if (size != sizeof(void *)) {
    return NULL;
  }
  provider_key *const key = *decoded;
  *decoded = NULL;
  return key;
}

static void *duplicate(const void *data, int selection) {
  const provider_key *key = data;
  provider_key *const copy = new_key(key->host);
  if (copy && (selection & OSSL_KEYMGMT_SELECT_KEYPAIR)) {
    copy->public_half = key->public_half;
  }
  if (copy && (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY)) {
    copy->secret_half = key->secret_half;
  }
  return copy;
}

static int has(const void *data, int selection) {
  const provider_key *key = data;
  return key && (!(selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) || key->public_half.length > 0) &&
         (!(selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) || key->secret_half.length > 0);
}

/* No key is filled without being checked. */
static int validate(const void *key, int selection, int thoroughness) {
  (void)thoroughness;
  return has(key, selection);
}

/* Each secret half belongs to its public one, so those decide. */
static int match(const void *a, const void *b, int selection) {
  if (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) {
    return set_of_key(a) && are_equal(public_bytes(a), public_bytes(b));
  }
  return set_of_key(a) == set_of_key(b);
}

/* A public key or a set that is given beside a secret key must be that key's. */
static bool agrees_with(const provider_key *key, const OSSL_PARAM *public_key,
                        const OSSL_PARAM *set) {
  picnic_bytes bytes;
  if (public_key &&
      !(read_bytes_parameter(public_key, &bytes) && are_equal(bytes, public_bytes(key)))) {
    return refuse(key->host, REASON_INVALID_KEY, "The public key is not the secret key's.");
  }
  char name[64];
  if (set &&
      !(read_text_parameter(set, name, sizeof name) && picnic_set_named(name) == set_of_key(key))) {
    return refuse(key->host, REASON_INVALID_KEY, "The key is of another set than was named.");
  }
  return true;
}

static const OSSL_PARAM *imported_and_exported(int selection) {
  static const OSSL_PARAM list[] = {KEY_HALVES, OSSL_PARAM_END};
  return selection & OSSL_KEYMGMT_SELECT_KEYPAIR ? list : NULL;
}

static int import_key(void *data, int selection, const OSSL_PARAM list[]) {
  provider_key *const key = data;
  const OSSL_PARAM *public_key = find_parameter(list, OSSL_PKEY_PARAM_PUB_KEY);
  const OSSL_PARAM *secret_key = selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY
                                     ? find_parameter(list, OSSL_PKEY_PARAM_PRIV_KEY)
                                     : NULL;
  const OSSL_PARAM *source = secret_key ? secret_key : public_key;
  picnic_bytes bytes;
  if (!(selection & OSSL_KEYMGMT_SELECT_KEYPAIR) || !source ||
      !read_bytes_parameter(source, &bytes)) {
    return refuse(key->host, REASON_INVALID_KEY, "Give \"pub\" or \"priv\" as an octet string.");
  }
  if (!check_all_known(key->host, list, imported_and_exported(selection))) {
    return false;
  }
  const bool is_filled = secret_key ? fill_secret_key(key, bytes) : fill_public_key(key, bytes);
  return is_filled && agrees_with(key, public_key, find_parameter(list, SET_PARAMETER));
}

static int export_key(void *data, int selection, OSSL_CALLBACK *receive, void *receiver) {
  provider_key *const key = data;
  if (!set_of_key(key)) {
    return false;
  }
  OSSL_PARAM list[4] = {text_parameter(SET_PARAMETER, picnic_set_name(set_of_key(key)))};
  size_t count = 1;
  if (selection & OSSL_KEYMGMT_SELECT_PUBLIC_KEY) {
    list[count++] = (OSSL_PARAM)OSSL_PARAM_octet_string(
        OSSL_PKEY_PARAM_PUB_KEY, key->public_half.data, key->public_half.length);
  }
  if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && key->secret_half.length > 0) {
    list[count++] = (OSSL_PARAM)OSSL_PARAM_octet_string(
        OSSL_PKEY_PARAM_PRIV_KEY, key->secret_half.data, key->secret_half.length);
  }
  return receive(list, receiver);
}

static const OSSL_PARAM *known_facts(void *host) {
  (void)host;
  static const OSSL_PARAM list[] = {
      KEY_HALVES,
      OSSL_PARAM_int(OSSL_PKEY_PARAM_BITS, NULL),
      OSSL_PARAM_int(OSSL_PKEY_PARAM_SECURITY_BITS, NULL),
      OSSL_PARAM_int(OSSL_PKEY_PARAM_MAX_SIZE, NULL),
      OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_MANDATORY_DIGEST, NULL, 0),
      OSSL_PARAM_END,
  };
  return list;
}

static int tell_facts(void *data, OSSL_PARAM list[]) {
  const provider_key *key = data;
  const picnic_set *set = set_of_key(key);
  if (!set) {
    return true;
  }
  const char *no_digest = "";
  return answer_number(list, OSSL_PKEY_PARAM_BITS, 8 * key->public_half.length) &&
         answer_number(list, OSSL_PKEY_PARAM_SECURITY_BITS, picnic_security_bits(set)) &&
         answer_number(list, OSSL_PKEY_PARAM_MAX_SIZE, picnic_max_signature_bytes(set)) &&
         answer_text(list, OSSL_PKEY_PARAM_MANDATORY_DIGEST, no_digest) &&
         answer_text(list, SET_PARAMETER, picnic_set_name(set)) &&
         answer_bytes(list, OSSL_PKEY_PARAM_PUB_KEY, public_bytes(key)) &&
         (key->secret_half.length == 0 ||
          answer_bytes(list, OSSL_PKEY_PARAM_PRIV_KEY, secret_bytes(key)));
}

static const OSSL_PARAM *settings(void *host) {
  (void)host;
  static const OSSL_PARAM none[] = {OSSL_PARAM_END};
  return none;
}

/* Without this function, OpenSSL would report that any change to a key had worked. */
static int change(void *key, const OSSL_PARAM list[]) {
  return check_all_known(((const provider_key *)key)->host, list, settings(NULL));
}

const OSSL_DISPATCH key_management[] = {
    PROVIDE(KEYMGMT_NEW, create),
    PROVIDE(KEYMGMT_FREE, destroy),
    PROVIDE(KEYMGMT_LOAD, load),
    PROVIDE(KEYMGMT_DUP, duplicate),
    PROVIDE(KEYMGMT_HAS, has),
    PROVIDE(KEYMGMT_VALIDATE, validate),
    PROVIDE(KEYMGMT_MATCH, match),
    PROVIDE(KEYMGMT_IMPORT, import_key),
    PROVIDE(KEYMGMT_IMPORT_TYPES, imported_and_exported),
    PROVIDE(KEYMGMT_EXPORT, export_key),
    PROVIDE(KEYMGMT_EXPORT_TYPES, imported_and_exported),
    PROVIDE(KEYMGMT_GETTABLE_PARAMS, known_facts),
    PROVIDE(KEYMGMT_GET_PARAMS, tell_facts),
    PROVIDE(KEYMGMT_SETTABLE_PARAMS, settings),
    PROVIDE(KEYMGMT_SET_PARAMS, change),
    PROVIDE(KEYMGMT_GEN_INIT, start_generation),
    PROVIDE(KEYMGMT_GEN_SET_TEMPLATE, generate_like),
    PROVIDE(KEYMGMT_GEN_SETTABLE_PARAMS, generation_options),
    PROVIDE(KEYMGMT_GEN_SET_PARAMS, set_generation_options),
    PROVIDE(KEYMGMT_GEN, generate_key),
    PROVIDE(KEYMGMT_GEN_CLEANUP, end_generation),
    {0, NULL},
};
