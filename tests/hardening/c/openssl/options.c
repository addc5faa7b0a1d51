/* Each parameter is honoured or refused, even for a caller who misses the refusal. */
#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <string.h>

#include "suites.h"

#define UNSUPPORTED "not supported by Picnic"

static int one = 1;
static int zero = 0;
static char seed[] = "thirty-two bytes, or very nearly";

static const OSSL_PARAM foreign[][2] = {
    {OSSL_PARAM_octet_string("seed", seed, sizeof seed), OSSL_PARAM_END},
    {OSSL_PARAM_int("deterministic", &one), OSSL_PARAM_END},
    {OSSL_PARAM_uint("nonce-type", &one), OSSL_PARAM_END},
    {OSSL_PARAM_octet_string("test-entropy", seed, sizeof seed), OSSL_PARAM_END},
    {OSSL_PARAM_int("message-encoding", &zero), OSSL_PARAM_END},
};

static void refuse_in_keys(EVP_PKEY *key, const OSSL_PARAM *list) {
  EVP_PKEY_CTX *const context = EVP_PKEY_CTX_new_from_name(NULL, "picnic", NULL);
  EVP_PKEY *made = NULL;
  CHECK(EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_CTX_set_params(context, list) != 1);
  CHECK(EVP_PKEY_CTX_ctrl_str(context, "set", "picnic3-L1") == 1);
  CHECK(EVP_PKEY_generate(context, &made) != 1 && has_reported(UNSUPPORTED));
  CHECK(EVP_PKEY_set_params(key, (OSSL_PARAM *)list) != 1 && has_reported(UNSUPPORTED));

  uint8_t public[PICNIC_MAX_PUBLIC_KEY_BYTES];
  size_t length = sizeof public;
  CHECK(EVP_PKEY_get_raw_public_key(key, public, &length) == 1);
  OSSL_PARAM parts[] = {OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, public, length), list[0],
                        OSSL_PARAM_END};
  CHECK(EVP_PKEY_fromdata_init(context) == 1);
  CHECK(EVP_PKEY_fromdata(context, &made, EVP_PKEY_KEYPAIR, parts) != 1 &&
        has_reported(UNSUPPORTED));
  EVP_PKEY_CTX_free(context);
}

static void refuse_in_encoder(const EVP_PKEY *key, const OSSL_PARAM *list) {
  OSSL_ENCODER_CTX *const encoder =
      OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, "PEM", "PrivateKeyInfo", NULL);
  uint8_t *pem = NULL;
  size_t length = 0;
  CHECK(OSSL_ENCODER_CTX_set_params(encoder, list) != 1);
  CHECK(OSSL_ENCODER_to_data(encoder, &pem, &length) != 1 && has_reported(UNSUPPORTED));
  OSSL_ENCODER_CTX_free(encoder);
}

/* It does not look at whether the options were taken. */
static bool signs(EVP_PKEY *key, const OSSL_PARAM *list, picnic_room *signature) {
  EVP_MD_CTX *const context = EVP_MD_CTX_new();
  EVP_PKEY_CTX *inner = NULL;
  CHECK(EVP_DigestSignInit_ex(context, &inner, NULL, NULL, NULL, key, NULL) == 1);
  (void)EVP_PKEY_CTX_set_params(inner, list);
  signature->length = (size_t)EVP_PKEY_get_size(key);
  CHECK(EVP_DigestSignUpdate(context, seed, sizeof seed) == 1);
  const bool is_signed = EVP_DigestSignFinal(context, signature->data, &signature->length) == 1;
  EVP_MD_CTX_free(context);
  return is_signed;
}

static void honour_a_context(EVP_PKEY *key, picnic_room signature) {
  const OSSL_PARAM list[] = {OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_CONTEXT_STRING, "pay", 3),
                             OSSL_PARAM_int("deterministic", &zero), OSSL_PARAM_END};
  CHECK(signs(key, list, &signature));
  for (int has_context = 1; has_context >= 0; has_context--) {
    EVP_MD_CTX *const context = EVP_MD_CTX_new();
    CHECK(EVP_DigestVerifyInit_ex(context, NULL, NULL, NULL, NULL, key,
                                  has_context ? list : NULL) == 1);
    CHECK(EVP_DigestVerify(context, signature.data, signature.length, (const uint8_t *)seed,
                           sizeof seed) == has_context);
    EVP_MD_CTX_free(context);
  }
  CHECK(has_reported("bad signature"));
}

/* The key's own OID is not a name of its type, and must lead to that type all the same. */
static void decode_by_type(const EVP_PKEY *key, int selection, const char *cipher) {
  OSSL_ENCODER_CTX *const encoder =
      OSSL_ENCODER_CTX_new_for_pkey(key, selection, "PEM", NULL, NULL);
  CHECK(!cipher || OSSL_ENCODER_CTX_set_cipher(encoder, cipher, NULL) == 1);
  CHECK(OSSL_ENCODER_CTX_set_passphrase(encoder, (const uint8_t *)"sesame", 6) == 1);
  uint8_t *pem = NULL;
  size_t length = 0;
  CHECK(OSSL_ENCODER_to_data(encoder, &pem, &length) == 1);
  const char *const types[] = {NULL, "picnic"};
  for (size_t i = 0; i < COUNT_OF(types); i++) {
    EVP_PKEY *decoded = NULL;
    OSSL_DECODER_CTX *const decoder =
        OSSL_DECODER_CTX_new_for_pkey(&decoded, "PEM", NULL, types[i], selection, NULL, NULL);
    const uint8_t *next = pem;
    size_t left = length;
    CHECK(OSSL_DECODER_CTX_set_passphrase(decoder, (const uint8_t *)"sesame", 6) == 1);
    CHECK(OSSL_DECODER_from_data(decoder, &next, &left) == 1);
    CHECK(EVP_PKEY_is_a(decoded, "picnic") && EVP_PKEY_eq(decoded, key) == 1);
    OSSL_DECODER_CTX_free(decoder);
    EVP_PKEY_free(decoded);
  }
  OPENSSL_free(pem);
  OSSL_ENCODER_CTX_free(encoder);
}

void test_options(void) {
  EVP_PKEY *const key = generate("picnic-L1-full");
  picnic_room signature = {exact_copy(NULL, (size_t)EVP_PKEY_get_size(key)), 0};
  for (size_t i = 0; i < COUNT_OF(foreign); i++) {
    refuse_in_keys(key, foreign[i]);
    refuse_in_encoder(key, foreign[i]);
    CHECK(!signs(key, foreign[i], &signature) && has_reported(UNSUPPORTED));
  }
  honour_a_context(key, signature);
  decode_by_type(key, EVP_PKEY_PUBLIC_KEY, NULL);
  decode_by_type(key, EVP_PKEY_KEYPAIR, NULL);
  decode_by_type(key, EVP_PKEY_KEYPAIR, "AES-256-CBC");
  free_exact(signature.data);
  EVP_PKEY_free(key);
}
