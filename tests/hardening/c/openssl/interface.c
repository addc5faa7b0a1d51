/* What programs ask of a key that `openssl` itself does not. */
#include <openssl/core_names.h>
#include <openssl/encoder.h>
#include <stdlib.h>
#include <string.h>

#include "suites.h"

static EVP_PKEY *public_half_of(const EVP_PKEY *key) {
  uint8_t bytes[PICNIC_MAX_PUBLIC_KEY_BYTES];
  size_t length = sizeof bytes;
  CHECK(EVP_PKEY_get_raw_public_key(key, bytes, &length) == 1);
  return EVP_PKEY_new_raw_public_key_ex(NULL, "picnic", NULL, bytes, length);
}

static void copy_and_compare(EVP_PKEY *key, EVP_PKEY *other) {
  uint8_t secret[PICNIC_MAX_SECRET_KEY_BYTES];
  size_t length = sizeof secret;
  CHECK(EVP_PKEY_get_raw_private_key(key, secret, &length) == 1);
  EVP_PKEY *const copies[] = {
      EVP_PKEY_dup(key), public_half_of(key),
      EVP_PKEY_new_raw_private_key_ex(NULL, "picnic", NULL, secret, length)};
  for (size_t i = 0; i < 3; i++) {
    CHECK(EVP_PKEY_eq(copies[i], key) == 1 && EVP_PKEY_eq(copies[i], other) == 0);
    EVP_PKEY_free(copies[i]);
  }
  secret[1] ^= 1;
  CHECK(!EVP_PKEY_new_raw_private_key_ex(NULL, "picnic", NULL, secret, length));
  CHECK(has_reported("invalid Picnic key"));
}

static void refuse_halves_of_two_keys(EVP_PKEY *key, EVP_PKEY *other) {
  uint8_t secret[PICNIC_MAX_SECRET_KEY_BYTES];
  uint8_t public[PICNIC_MAX_PUBLIC_KEY_BYTES];
  size_t lengths[] = {sizeof secret, sizeof public};
  CHECK(EVP_PKEY_get_raw_private_key(key, secret, &lengths[0]) == 1);
  CHECK(EVP_PKEY_get_raw_public_key(other, public, &lengths[1]) == 1);
  OSSL_PARAM halves[] = {OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, secret, lengths[0]),
                         OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, public, lengths[1]),
                         OSSL_PARAM_END};
  EVP_PKEY_CTX *const context = EVP_PKEY_CTX_new_from_name(NULL, "picnic", NULL);
  EVP_PKEY *mixed = NULL;
  CHECK(EVP_PKEY_fromdata_init(context) == 1);
  CHECK(EVP_PKEY_fromdata(context, &mixed, EVP_PKEY_KEYPAIR, halves) != 1);
  CHECK(has_reported("invalid Picnic key"));
  EVP_PKEY_CTX_free(context);
}

static void sign_in_parts(EVP_PKEY *key) {
  uint8_t message[5000];
  fill_random(message, sizeof message);
  size_t length = (size_t)EVP_PKEY_get_size(key);
  uint8_t *const signature = exact_copy(NULL, length);
  EVP_MD_CTX *const context = EVP_MD_CTX_new();

  CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, NULL, key, NULL) == 1);
  for (size_t at = 0, part = 0; at < sizeof message; at += part) {
    part = random_below(sizeof message - at + 1);
    CHECK(EVP_DigestSignUpdate(context, message + at, part) == 1);
  }
  size_t too_little = length - 1;
  CHECK(EVP_DigestSignFinal(context, signature, &too_little) != 1);
  CHECK(EVP_DigestSignFinal(context, signature, &length) == 1);

  for (size_t lost = 0; lost <= 1; lost++) {
    CHECK(EVP_DigestVerifyInit_ex(context, NULL, NULL, NULL, NULL, key, NULL) == 1);
    CHECK(EVP_DigestVerify(context, signature, length, message, sizeof message - lost) == !lost);
  }
  CHECK(has_reported("bad signature"));

  CHECK(EVP_DigestVerifyInit_ex(context, NULL, NULL, NULL, NULL, key, NULL) == 1);
  CHECK(EVP_DigestVerifyUpdate(context, "more", 4) == 1);
  CHECK(EVP_DigestVerify(context, signature, length, message, sizeof message) != 1);
  CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, NULL, key, NULL) == 1);
  CHECK(EVP_DigestSignUpdate(context, "more", 4) == 1);
  CHECK(EVP_DigestSign(context, NULL, &length, message, sizeof message) != 1);
  CHECK(has_reported("not supported by Picnic"));
  EVP_MD_CTX_free(context);
  free_exact(signature);
}

static void refuse_what_would_be_ignored(EVP_PKEY *key) {
  char too_long[PICNIC_MAX_CONTEXT_BYTES + 1] = {0};
  const OSSL_PARAM with_context[] = {
      OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_CONTEXT_STRING, too_long, sizeof too_long),
      OSSL_PARAM_END};
  EVP_MD_CTX *const context = EVP_MD_CTX_new();
  CHECK(EVP_DigestSignInit_ex(context, NULL, "SHA256", NULL, NULL, key, NULL) != 1);
  CHECK(has_reported("not supported by Picnic") && EVP_MD_CTX_reset(context) == 1);
  CHECK(EVP_DigestVerifyInit_ex(context, NULL, NULL, NULL, NULL, key, with_context) != 1);
  CHECK(has_reported("not supported by Picnic"));
  EVP_MD_CTX_free(context);
}

/* A caller that misses the first error must not get the key in the clear. */
static void refuse_an_unknown_cipher(const EVP_PKEY *key) {
  OSSL_ENCODER_CTX *const encoder =
      OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, "PEM", "PrivateKeyInfo", NULL);
  (void)OSSL_ENCODER_CTX_set_cipher(encoder, "no-such-cipher", NULL);
  CHECK(OSSL_ENCODER_CTX_set_passphrase(encoder, (const uint8_t *)"sesame", 6) == 1);
  uint8_t *pem = NULL;
  size_t length = 0;
  CHECK(OSSL_ENCODER_to_data(encoder, &pem, &length) != 1);
  CHECK(has_reported("cannot encrypt the key"));
  OSSL_ENCODER_CTX_free(encoder);
}

void test_interface(void) {
  for (unsigned id = 1; id <= PICNIC_MAX_SET_ID; id++) {
    const picnic_set *set = picnic_find_set(id);
    EVP_PKEY *const key = generate(picnic_set_name(set));
    EVP_PKEY *const other = generate(picnic_set_name(set));
    char name[32];
    CHECK(EVP_PKEY_get_utf8_string_param(key, "set", name, sizeof name, NULL) == 1);
    CHECK(strcmp(name, picnic_set_name(set)) == 0);
    CHECK(EVP_PKEY_get_security_bits(key) == (int)(8 * set->seed_bytes));
    copy_and_compare(key, other);
    refuse_halves_of_two_keys(key, other);
    sign_in_parts(key);
    refuse_what_would_be_ignored(key);
    if (id == 1) {
      refuse_an_unknown_cipher(key);
    }
    EVP_PKEY_free(key);
    EVP_PKEY_free(other);
  }
}
