/* Every public function of Picnic, with each misuse that its types allow. */
#include <stdlib.h>

#include "engines.h"
#include "suites.h"

#define REFUSED(call) CHECK((call) == PICNIC_INVALID_ARGUMENT)

enum { CLAIMS = 11 };

static const picnic_bytes none = {0};
static const picnic_bytes dangling = {NULL, 33};

static void ask_about_no_set(void) {
  CHECK(picnic_set_name(NULL)[0] == '\0' && picnic_find_set(0) == NULL);
  CHECK(picnic_set_id(NULL) + picnic_security_bits(NULL) == 0);
  CHECK(picnic_public_key_bytes(NULL) + picnic_secret_key_bytes(NULL) == 0);
  CHECK(picnic_max_signature_bytes(NULL) + picnic_native_backends(NULL) == 0);
  /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange) */
  CHECK(picnic_status_text((picnic_status)5)[0] != '\0');
  picnic_wipe(NULL, 1);
  picnic_free_signature(NULL);
}

static void misuse_keys(const fixture *test) {
  picnic_secret_key secret = {.length = 1};
  picnic_public_key public = {.length = 1};
  REFUSED(picnic_generate_key_pair(NULL, &public, test->set));
  REFUSED(picnic_generate_key_pair(&secret, NULL, test->set));
  CHECK(secret.length == 0 && public.length == 0);
  REFUSED(picnic_get_public_key(NULL, test->secret_key));
  REFUSED(picnic_read_public_key(NULL, test->public_key));
  REFUSED(picnic_import_public_key(NULL, test->public_key));
  const picnic_bytes wrong[] = {none, dangling, test->signature, {test->public_key.data, 1}};
  for (size_t i = 0; i < COUNT_OF(wrong); i++) {
    picnic_signature signature;
    picnic_status reason = PICNIC_OK;
    CHECK(picnic_get_public_key(&public, wrong[i]) == PICNIC_MALFORMED_KEY);
    CHECK(picnic_read_public_key(&public, wrong[i]) == PICNIC_MALFORMED_KEY);
    CHECK(picnic_import_public_key(&public, wrong[i]) == PICNIC_MALFORMED_KEY);
    CHECK(picnic_sign_message(&signature, none, wrong[i]) == PICNIC_MALFORMED_KEY);
    CHECK(!picnic_is_valid(test->signature, test->message, none, wrong[i], &reason));
    CHECK(reason == PICNIC_MALFORMED_KEY && public.length == 0 && !signature.data);
  }
}

static void misuse_messages(const fixture *test) {
  const picnic_bytes key = test->secret_key;
  picnic_signature signature;
  REFUSED(picnic_sign_message(NULL, test->message, key));
  REFUSED(picnic_sign_message(&signature, dangling, key));
  REFUSED(picnic_verify_message(dangling, test->message, test->public_key).reason);
  REFUSED(picnic_verify_message(test->signature, dangling, test->public_key).reason);
  const picnic_bytes contexts[] = {dangling, {key.data, 0}, {test->signature.data, 256}};
  for (size_t i = 0; i < COUNT_OF(contexts); i++) {
    REFUSED(picnic_sign_with_context(&signature, none, contexts[i], key));
    CHECK(picnic_is_valid(test->signature, test->message, contexts[i], test->public_key, NULL) ==
          0);
  }
  CHECK(picnic_is_valid(test->signature, test->message, none, test->public_key, NULL) == 1);
  CHECK(picnic_is_valid(none, test->message, none, test->public_key, NULL) == 0);
}

static void misuse_opening(const fixture *test, own_engine own) {
  const picnic_set *other_set = picnic_find_set(test->set->id % PICNIC_MAX_SET_ID + 1U);
  const picnic_engine_options sound = {.set = test->set};
  const picnic_engine_options wrong[] = {
      {.set = NULL},
      {.set = test->set, .batch = SIZE_MAX},
      {.set = other_set, .constants_of = own.engine},
  };
  picnic_engine *engine = own.engine;
  for (size_t i = 0; i < COUNT_OF(wrong); i++) {
    CHECK(picnic_engine_bytes(&wrong[i]) == 0);
    REFUSED(picnic_open_engine(&engine, own.room, &wrong[i]));
  }
  CHECK(engine == NULL && picnic_engine_bytes(NULL) == 0);
  REFUSED(picnic_open_engine(NULL, own.room, &sound));
  REFUSED(picnic_open_engine(&engine, own.room, NULL));
  REFUSED(picnic_open_engine(&engine, (picnic_room){NULL, own.room.length}, &sound));
  REFUSED(picnic_open_engine(&engine, (picnic_room){own.room.data, 1000}, &sound));
  REFUSED(picnic_open_engine(
      &engine, own.room, &(picnic_engine_options){.set = test->set, .constants_of = own.engine}));
}

static picnic_claim claim_of(const fixture *test) {
  return (picnic_claim){
      test->signature, {.bytes = test->message}, test->public_key, true, PICNIC_OK};
}

/* Whatever needs a secret key gives `expected`. */
static void expect_no_secrets_taken(const fixture *test, picnic_engine *engine, picnic_room room,
                                    picnic_status expected) {
  const picnic_input input = {.bytes = test->message};
  picnic_secret_key secret;
  picnic_public_key public;
  size_t length = 1;
  CHECK(picnic_engine_make_key_pair(engine, &secret, &public, test->secret_key) == expected);
  CHECK(picnic_engine_get_public_key(engine, &public, test->secret_key) == expected);
  CHECK(picnic_engine_sign(engine, room, &length, &input, test->secret_key, none) == expected);
  CHECK(secret.length + public.length + length == 0);
}

static void expect_unusable(const fixture *test, picnic_engine *engine, picnic_room room,
                            picnic_status expected) {
  picnic_claim claim = claim_of(test);
  expect_no_secrets_taken(test, engine, room, expected);
  CHECK(picnic_engine_shake256(engine, room, &claim.message) == expected);
  CHECK(!picnic_engine_are_valid(engine, &claim, 1) && !claim.is_valid && claim.reason == expected);
}

static void misuse_signing(const fixture *test, own_engine own, picnic_room room) {
  picnic_engine *const engine = own.engine;
  const picnic_bytes key = test->secret_key;
  picnic_bytes message = test->message;
  const picnic_input sound = {.bytes = message};
  const picnic_input wrong[] = {
      {.bytes = dangling},
      {.bytes = message, .read = read_bytes, .source = &message, .length = message.length},
      {.source = &message, .length = message.length},
      {.bytes = {own.room.data + own.room.length / 2, 9}},
      {.bytes = message, .context = dangling},
  };
  size_t length = 0;
  for (size_t i = 0; i < COUNT_OF(wrong); i++) {
    picnic_claim claim = claim_of(test);
    claim.message = wrong[i];
    REFUSED(picnic_engine_sign(engine, room, &length, &wrong[i], key, none));
    REFUSED(picnic_engine_shake256(engine, room, &wrong[i]));
    CHECK(!picnic_engine_are_valid(engine, &claim, 1) && claim.reason == PICNIC_INVALID_ARGUMENT);
  }
  const picnic_room rooms[] = {{NULL, room.length}, {room.data, room.length - 1}, own.room};
  for (size_t i = 0; i < COUNT_OF(rooms); i++) {
    REFUSED(picnic_engine_sign(engine, rooms[i], &length, &sound, key, none));
  }
  REFUSED(picnic_engine_sign(engine, room, NULL, &sound, key, none));
  REFUSED(picnic_engine_sign(engine, room, &length, NULL, key, none));
  REFUSED(picnic_engine_sign(engine, room, &length, &sound, dangling, none));
  REFUSED(picnic_engine_sign(engine, room, &length, &sound, key, dangling));
  REFUSED(picnic_engine_sign(engine, room, &length, &sound, key, test->message));
  REFUSED(picnic_engine_sign(engine, room, &length, &sound, key, test->signature));
  CHECK(picnic_engine_sign(engine, room, &length, &sound, test->signature, none) ==
        PICNIC_MALFORMED_KEY);
  CHECK(picnic_engine_sign(engine, room, &length, &sound, none, none) == PICNIC_MALFORMED_KEY);

  picnic_secret_key secret;
  picnic_public_key public;
  REFUSED(picnic_engine_make_key_pair(engine, &secret, &public, test->public_key));
  REFUSED(picnic_engine_make_key_pair(engine, NULL, &public, key));
  REFUSED(picnic_engine_get_public_key(engine, NULL, key));
  REFUSED(picnic_engine_get_public_key(engine, &public, (picnic_bytes){NULL, key.length}));
}

typedef struct {
  const fixture *test;
  picnic_engine *engine;
  picnic_room room;
  picnic_bytes message;
  uint8_t *key;
} meddler;

/* It uses the engine that called it, and spoils the key that is signing. */
static size_t read_and_meddle(void *source, uint64_t offset, uint8_t *buffer, size_t capacity) {
  meddler *const self = source;
  expect_unusable(self->test, self->engine, self->room, PICNIC_BUSY);
  fill_random(self->key, self->test->secret_key.length);
  return read_bytes(&self->message, offset, buffer, capacity);
}

static void meddle_while_signing(const fixture *test, picnic_engine *engine, picnic_room room) {
  const picnic_bytes key = test->secret_key;
  meddler source = {test, engine, room, test->message, exact_copy(key.data, key.length)};
  const picnic_input input = {
      .read = read_and_meddle, .source = &source, .length = test->message.length};
  size_t length = 0;
  CHECK(picnic_engine_sign(engine, room, &length, &input, (picnic_bytes){source.key, key.length},
                           none) == PICNIC_OK);
  CHECK(length == test->signature.length && memcmp(room.data, test->signature.data, length) == 0);
  free_exact(source.key);
}

/* A forgery that is well formed shows only in a batch's last step. */
static void verify_a_mixture(const fixture *test, picnic_engine *engine) {
  const picnic_status reasons[] = {PICNIC_OK, PICNIC_INVALID_SIGNATURE, PICNIC_INVALID_SIGNATURE,
                                   PICNIC_MALFORMED_KEY, PICNIC_INVALID_ARGUMENT};
  picnic_claim claims[CLAIMS];
  for (size_t i = 0; i < CLAIMS; i++) {
    const size_t kind = i % COUNT_OF(reasons);
    claims[i] = claim_of(test);
    claims[i].message.bytes.length -= kind == 1;
    claims[i].signature.length -= kind == 2;
    claims[i].public_key.length -= kind == 3;
    claims[i].signature.data = kind == 4 ? NULL : claims[i].signature.data;
  }
  const picnic_verdict verdict = picnic_engine_verify(engine, claims, CLAIMS);
  CHECK(!verdict.is_valid && verdict.reason == PICNIC_INVALID_SIGNATURE);
  for (size_t i = 0; i < CLAIMS; i++) {
    CHECK(claims[i].reason == reasons[i % COUNT_OF(reasons)]);
    CHECK(claims[i].is_valid == (claims[i].reason == PICNIC_OK));
  }
  claims[1] = claims[0];
  CHECK(picnic_engine_are_valid(engine, claims, 2) == 1 &&
        picnic_engine_verify(engine, claims, 2).is_valid);
  REFUSED(picnic_engine_verify(engine, claims, 0).reason);
  REFUSED(picnic_engine_verify(engine, NULL, 1).reason);
  CHECK(!picnic_engine_are_valid(engine, claims, 0) && !picnic_engine_are_valid(engine, NULL, 1));
}

void test_misuse(const fixture *test) {
  ask_about_no_set();
  misuse_keys(test);
  misuse_messages(test);

  const size_t room_bytes = picnic_max_signature_bytes(test->set);
  const picnic_room room = {exact_copy(NULL, room_bytes), room_bytes};
  const own_engine own = open_own_engine(&(picnic_engine_options){.set = test->set});
  const own_engine verifier = open_own_engine(&(picnic_engine_options){
      .set = test->set, .constants_of = own.engine, .only_verifies = true, .batch = 4});
  misuse_opening(test, own);
  misuse_signing(test, own, room);
  meddle_while_signing(test, own.engine, room);
  verify_a_mixture(test, verifier.engine);
  expect_no_secrets_taken(test, verifier.engine, room, PICNIC_INVALID_ARGUMENT);
  expect_unusable(test, NULL, room, PICNIC_INVALID_ARGUMENT);
  picnic_wipe(own.room.data, own.room.length);
  expect_unusable(test, own.engine, room, PICNIC_INVALID_ARGUMENT);
  free_exact(verifier.room.data);
  free_exact(own.room.data);
  free_exact(room.data);
}
