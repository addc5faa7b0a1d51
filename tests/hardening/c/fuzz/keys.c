/* Any bytes as a secret key and as a public key. */
#include "target.h"

bool target_covers(const picnic_set *set) {
  return set != NULL;
}

picnic_bytes target_seed(const fixture *test) {
  return test->set->id % 2 ? test->secret_key : test->public_key;
}

static bool is_well_formed(const picnic_set *set, picnic_bytes key, size_t fields) {
  if (key.length != 1 + fields * set->block_bytes || key.data[0] != set->id) {
    return false;
  }
  for (size_t bit = 0; bit < 8 * fields * set->block_bytes; bit++) {
    if (bit % (8 * set->block_bytes) >= set->cipher.block_bits && get_bit(key.data + 1, bit)) {
      return false;
    }
  }
  return true;
}

void target_try(const fixture *test, picnic_bytes input) {
  const picnic_status as_secret = picnic_check_key(&test->resources, input);
  if (!is_well_formed(test->set, input, 3)) {
    CHECK(as_secret == PICNIC_MALFORMED_KEY);
  } else {
    uint8_t *const completed = exact_copy(input.data, input.length);
    CHECK(picnic_complete_key(&test->resources, completed) == PICNIC_OK);
    const bool matches = memcmp(completed, input.data, input.length) == 0;
    CHECK(as_secret == (matches ? PICNIC_OK : PICNIC_KEY_MISMATCH));
    free_exact(completed);
  }

  const picnic_message message = message_of(&test->message);
  const picnic_status as_public = picnic_verify(&test->resources, test->message, &message, input);
  CHECK(as_public ==
        (is_well_formed(test->set, input, 2) ? PICNIC_INVALID_SIGNATURE : PICNIC_MALFORMED_KEY));
}
