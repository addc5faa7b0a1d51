/* For Valgrind's memcheck and MemorySanitizer, which report each branch or address that depends on
 * memory marked as undefined. The secrets are marked so. An argument names the one backend to
 * check, or is "branch" or "address", and then the program leaks on purpose. */
#include <stdio.h>
#include <stdlib.h>

#include "base/secrets.h"
#include "hash/batch.h"
#include "leaks.h"
#include "suites.h"

#ifdef PICNIC_CHECK_WITH_MSAN
static bool is_classified(const uint8_t *byte) {
  return __msan_test_shadow(byte, 1) == 0;
}
#else
#include <valgrind/memcheck.h>

static bool is_classified(const uint8_t *byte) {
  uint8_t undefined_bits = 0;
  CHECK(VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == 1);
  return undefined_bits != 0;
}
#endif

static void generate_and_sign(const fixture *test) {
  const picnic_set *set = test->set;
  uint8_t key[PICNIC_MAX_SECRET_KEY_BYTES];
  const picnic_bytes secret_key = {key, test->secret_key.length};
  fill_random(key, sizeof key);
  CLASSIFY(key, sizeof key);
  CHECK(picnic_complete_key(&test->resources, key) == PICNIC_OK);
  uint8_t *const public_half = key + 1 + set->block_bytes;
  CHECK(is_classified(public_half));
  /* C and p are the public key. */
  DECLASSIFY(public_half, 2 * set->block_bytes);
  CHECK(picnic_check_key(&test->resources, secret_key) == PICNIC_OK);

  uint8_t entropy[PICNIC_MAX_ENTROPY_BYTES];
  fill_random(entropy, sizeof entropy);
  CLASSIFY(entropy, sizeof entropy);
  uint8_t *const signature = exact_copy(NULL, picnic_max_signature_bytes(set));
  size_t length = 0;
  CHECK(sign_message(test, secret_key, (picnic_bytes){entropy, 2 * set->seed_bytes}, signature,
                     &length) == PICNIC_OK);
  /* The marks reached the end, so nothing on the way was declassified wholesale. */
  CHECK(is_classified(signature + length - 2));

  key[1] ^= 1;
  CHECK(sign_message(test, secret_key, (picnic_bytes){0}, signature, &length) ==
        PICNIC_KEY_MISMATCH);
  free_exact(signature);

  if (set->id == 1) {
    test_kit(test->resources.backend);
    test_jobs(test);
  }
}

/* The secret goes through the fastest backend's vectors first, so its marks must survive them. */
static void leak_a_hash(leak_function *leak) {
  picnic_named_backend backends[PICNIC_MAX_BACKENDS];
  picnic_native_backends(backends);
  uint8_t secret[WORD_BYTES] = {0};
  CLASSIFY(secret, sizeof secret);
  const string_array strings = {secret, sizeof secret, sizeof secret};
  const hash_field field = field_each(strings);
  uint8_t hash[WORD_BYTES] = {0};
  const uint16_t item = 0;
  shake_batch(&(shake_function){backends[0].backend, SHAKE128_RATE},
              (string_array){hash, sizeof hash, sizeof hash}, (selection){&item, 1}, &field, 1);
  leak(hash);
}

int main(int argc, char **argv) {
  if (argc == 1) {
    for_each_fixture(generate_and_sign);
    test_library();
  } else if (find_leak(argv[1])) {
    leak_a_hash(find_leak(argv[1]));
  } else {
    for_each_set(find_backend(argv[1]), generate_and_sign);
    printf("%s\n", argv[1]);
  }
  return EXIT_SUCCESS;
}
