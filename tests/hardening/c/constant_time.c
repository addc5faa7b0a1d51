/* For Valgrind's memcheck, which reports each branch or address that depends on memory marked as
 * undefined. The secrets are marked so. With an argument, the program leaks on purpose. */
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "base/secrets.h"
#include "suites.h"

static bool is_classified(const uint8_t *byte) {
  uint8_t undefined_bits = 0;
  CHECK(VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == 1);
  return undefined_bits != 0;
}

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
  }
}

static volatile uint8_t sink;

static NEVER_INLINE void leak_by_branch(const uint8_t *secret) {
  if (*secret & 1U) {
    sink = 1;
  }
}

static NEVER_INLINE void leak_by_address(const uint8_t *secret) {
  static volatile uint8_t table[256];
  sink = table[*secret];
}

int main(int argc, char **argv) {
  CHECK(RUNNING_ON_VALGRIND);
  if (argc == 1) {
    for_each_fixture(generate_and_sign);
    return EXIT_SUCCESS;
  }
  uint8_t secret = 1;
  CLASSIFY(&secret, sizeof secret);
  (strcmp(argv[1], "branch") == 0 ? leak_by_branch : leak_by_address)(&secret);
  return EXIT_SUCCESS;
}
