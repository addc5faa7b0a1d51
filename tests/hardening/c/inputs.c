/* Valid and malformed keys and signatures, each in a buffer that ends with its last byte. */
#include "suites.h"

static size_t batches_hashed;

static void count_batch(size_t rate, const string_array *outputs, const selection *batch,
                        const hash_field *fields, size_t field_count, passenger *rider) {
  batches_hashed++;
  picnic_backend_portable.shake_batch(rate, outputs, batch, fields, field_count, rider);
}

/* A malformed signature must be refused before any of the costly work. */
static void expect_refused_at_once(const fixture *test, picnic_bytes signature) {
  picnic_backend counting = picnic_backend_portable;
  counting.shake_batch = count_batch;
  fixture counted = *test;
  counted.resources.backend = &counting;
  batches_hashed = 0;
  CHECK(verify_copy(&counted, signature) == PICNIC_INVALID_SIGNATURE);
  CHECK(batches_hashed == 0);
}

static void test_malformed_signatures(const fixture *test) {
  const size_t length = test->signature.length;
  uint8_t *const longer = exact_copy(NULL, 2 * length);
  memcpy(longer, test->signature.data, length);
  const size_t lengths[] = {0,
                            1,
                            test->set->digest_bytes - 1,
                            test->set->digest_bytes,
                            150,
                            length / 2,
                            length - 1,
                            length + 1,
                            2 * length};
  for (size_t i = 0; i < COUNT_OF(lengths); i++) {
    expect_refused_at_once(test, (picnic_bytes){longer, lengths[i]});
  }
  if (test->set->proof != PROOF_KKW) {
    /* A 3 in place of a 0, which would give a record of the same length. */
    size_t bit = 0;
    while (get_bit(longer, bit) || get_bit(longer, bit + 1)) {
      bit += 2;
    }
    xor_bit(longer, bit, 1);
    xor_bit(longer, bit + 1, 1);
    expect_refused_at_once(test, (picnic_bytes){longer, length});
  }
  free_exact(longer);
}

static void expect_malformed_key(const fixture *test, const uint8_t *key, size_t length) {
  const picnic_bytes copy = {exact_copy(key, length), length};
  const picnic_message message = message_of(&test->message);
  CHECK(picnic_check_key(&test->resources, copy) == PICNIC_MALFORMED_KEY);
  CHECK(picnic_verify(&test->resources, test->signature, &message, copy) == PICNIC_MALFORMED_KEY);
  free_exact((uint8_t *)copy.data);
}

static void test_malformed_keys(const fixture *test, picnic_bytes valid) {
  uint8_t key[PICNIC_MAX_SECRET_KEY_BYTES + 1] = {0};
  memcpy(key, valid.data, valid.length);
  expect_malformed_key(test, key, 0);
  expect_malformed_key(test, key, valid.length - 1);
  expect_malformed_key(test, key, valid.length + 1);
  if (test->set->cipher.block_bits % 8 != 0) {
    for (size_t end = test->set->block_bytes; end < valid.length; end += test->set->block_bytes) {
      key[end] ^= 1;
      expect_malformed_key(test, key, valid.length);
      key[end] ^= 1;
    }
  }
  key[0]++;
  expect_malformed_key(test, key, valid.length);
}

void test_inputs(const fixture *test) {
  CHECK(verify_copy(test, test->signature) == PICNIC_OK);
  test_malformed_signatures(test);
  test_malformed_keys(test, test->public_key);
  test_malformed_keys(test, test->secret_key);
}
