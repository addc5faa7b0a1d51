/* The library's functions, and the provider's encodings of a secret key. Their
 * randomness is marked as secret, so this serves the constant-time checks too. */
#include <string.h>

#include "../../../core/openssl/text.h"
#include "base/secrets.h"
#include "engines.h"
#include "library/der.h"
#include "library/randomness.h"
#include "suites.h"

static bool has_randomness = true;

picnic_status take_randomness(uint8_t *bytes, size_t length) {
  fill_random(bytes, length);
  CLASSIFY(bytes, length);
  return has_randomness ? PICNIC_OK : PICNIC_NO_RANDOMNESS;
}

static void encode_and_decode(picnic_bytes secret_key) {
  uint8_t bytes[MAX_KEY_DER_BYTES];
  const picnic_bytes der = {bytes, write_key_der(bytes, PRIVATE_KEY_INFO, secret_key)};
  CHECK(key_within_der(der, PRIVATE_KEY_INFO).length == secret_key.length);
  text_buffer text = {0};
  append_pem(&text, "PRIVATE KEY", der);
  append_hex_lines(&text, secret_key);
  CHECK(!text.has_overflowed);
}

static void sign_and_verify(picnic_bytes secret_key, picnic_bytes public_key) {
  const picnic_bytes message = {(const uint8_t *)"message", 7};
  picnic_signature signature;
  CHECK(picnic_sign_message(&signature, message, secret_key) == PICNIC_OK);
  DECLASSIFY(signature.data, signature.length);
  const picnic_bytes bytes = {signature.data, signature.length};

  picnic_verdict verdict = picnic_verify_message(bytes, message, public_key);
  CHECK(verdict.is_valid && verdict.reason == PICNIC_OK);
  verdict = picnic_verify_message(bytes, (picnic_bytes){0}, public_key);
  CHECK(!verdict.is_valid && verdict.reason == PICNIC_INVALID_SIGNATURE);
  verdict = picnic_verify_message(bytes, message, (picnic_bytes){0});
  CHECK(!verdict.is_valid && verdict.reason == PICNIC_MALFORMED_KEY);
  picnic_free_signature(&signature);
  picnic_free_signature(&signature);
}

/* The message is secret too, so the comparison of its passes is covered. */
static void use_engine(const picnic_set *set) {
  const own_engine own = open_own_engine(&(picnic_engine_options){.set = set});
  uint8_t random[PICNIC_MAX_SECRET_KEY_BYTES];
  CHECK(take_randomness(random, sizeof random) == PICNIC_OK);
  picnic_bytes secret_bytes = {random, picnic_secret_key_bytes(set)};
  picnic_secret_key secret;
  picnic_public_key public;
  CHECK(picnic_engine_make_key_pair(own.engine, &secret, &public, secret_bytes) == PICNIC_OK);
  DECLASSIFY(secret.data + 1 + set->block_bytes, 2 * set->block_bytes);
  const picnic_bytes secret_key = {secret.data, secret.length};
  CHECK(picnic_engine_get_public_key(own.engine, &public, secret_key) == PICNIC_OK);

  picnic_input message = read_from(&secret_bytes);
  picnic_room room = {exact_copy(NULL, picnic_max_signature_bytes(set)),
                      picnic_max_signature_bytes(set)};
  CHECK(picnic_engine_shake256(own.engine, (picnic_room){room.data, 64}, &message) == PICNIC_OK);
  message.context = (picnic_bytes){(const uint8_t *)"pay", 3};
  const picnic_bytes entropy = {random, 2 * set->seed_bytes};
  CHECK(picnic_engine_sign(own.engine, room, &room.length, &message, secret_key, entropy) ==
        PICNIC_OK);
  DECLASSIFY(room.data, room.length);
  DECLASSIFY(random, sizeof random);
  CHECK(picnic_verify_with_context((picnic_bytes){room.data, room.length}, secret_bytes,
                                   message.context, (picnic_bytes){public.data, public.length})
            .is_valid);
  free_exact(room.data);
  free_exact(own.room.data);
}

static void use_set(const picnic_set *set) {
  CHECK(picnic_set_named(picnic_set_name(set)) == set);
  picnic_secret_key secret;
  picnic_public_key public;
  CHECK(picnic_generate_key_pair(&secret, &public, set) == PICNIC_OK);
  const picnic_bytes secret_key = {secret.data, secret.length};
  const picnic_bytes public_key = {public.data, public.length};
  /* C and p are the public key. */
  DECLASSIFY(secret.data + 1 + set->block_bytes, 2 * set->block_bytes);

  picnic_public_key again;
  CHECK(picnic_get_public_key(&again, secret_key) == PICNIC_OK);
  CHECK(again.length == public.length && memcmp(again.data, public.data, public.length) == 0);
  CHECK(picnic_read_public_key(&again, public_key) == PICNIC_OK);
  CHECK(picnic_read_public_key(&again, secret_key) == PICNIC_MALFORMED_KEY && again.length == 0);
  encode_and_decode(secret_key);
  sign_and_verify(secret_key, public_key);

  picnic_signature signature;
  CHECK(picnic_sign_message(&signature, public_key, public_key) == PICNIC_MALFORMED_KEY);
  secret.data[1] ^= 1;
  CHECK(picnic_get_public_key(&again, secret_key) == PICNIC_KEY_MISMATCH && again.length == 0);
  CHECK(picnic_sign_message(&signature, public_key, secret_key) == PICNIC_KEY_MISMATCH);
  CHECK(signature.data == NULL);
}

static void go_without_randomness(const picnic_set *set) {
  picnic_secret_key secret;
  picnic_public_key public;
  CHECK(picnic_generate_key_pair(&secret, &public, set) == PICNIC_OK);
  has_randomness = false;
  picnic_signature signature;
  CHECK(picnic_sign_message(&signature, (picnic_bytes){0},
                            (picnic_bytes){secret.data, secret.length}) == PICNIC_NO_RANDOMNESS);
  CHECK(signature.data == NULL);
  CHECK(picnic_generate_key_pair(&secret, &public, set) == PICNIC_NO_RANDOMNESS);
  static const uint8_t zeros[sizeof secret.data];
  CHECK(secret.length == 0 && public.length == 0 && memcmp(secret.data, zeros, sizeof zeros) == 0);
  has_randomness = true;
}

void test_library(void) {
  /* The core's own checks cover every set. These have each length of key, and both proofs. */
  static const char *const names[] = {"picnic-L1-FS", "picnic3-L1", "picnic-L3-full",
                                      "picnic-L5-full"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    use_set(picnic_set_named(names[i]));
    use_engine(picnic_set_named(names[i]));
  }
  go_without_randomness(picnic_find_set(1));

  picnic_secret_key secret;
  picnic_public_key public;
  CHECK(picnic_set_named("picnic-l1-fs") == NULL && picnic_set_named(NULL) == NULL);
  CHECK(picnic_generate_key_pair(&secret, &public, NULL) == PICNIC_INVALID_ARGUMENT);
}
