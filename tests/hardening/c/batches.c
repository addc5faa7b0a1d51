/* The addon's batches: every verdict is that of a single verification, and steps out of order are
 * refused. */
#include <stdlib.h>

#include "../../../core/node/batch.h"
#include "suites.h"

/* One more than the widest vector has lanes. */
enum { MOST_SIGNATURES = 9 };

static picnic_status start_copy(verify_batch *batch, const fixture *test, size_t length,
                                bool is_damaged) {
  uint8_t *const copy = exact_copy(test->signature.data, length);
  /* The high bit of the last byte is never padding, so the damage shows only in the hash. */
  copy[length - 1] ^= is_damaged ? 0x80 : 0;
  const picnic_status status =
      batch_start(batch, &test->resources, (picnic_bytes){copy, length}, test->public_key);
  free_exact(copy);
  return status;
}

static void test_verdicts(verify_batch *batch, const fixture *test, uint8_t count) {
  const size_t length = test->signature.length;
  const picnic_message message = message_of(&test->message);
  CHECK(batch_open(batch, test->set->id, count) == PICNIC_OK);
  for (size_t i = 0; i < count; i++) {
    CHECK(start_copy(batch, test, length - 1, false) == PICNIC_INVALID_SIGNATURE);
    CHECK(start_copy(batch, test, length, i % 3 == 1) == PICNIC_OK);
  }
  CHECK(start_copy(batch, test, length, false) == PICNIC_INVALID_ARGUMENT);
  for (size_t i = 0; i < count; i++) {
    CHECK(batch_finish(batch, &message) == (i % 3 == 1 ? PICNIC_INVALID_SIGNATURE : PICNIC_OK));
  }
  CHECK(batch_finish(batch, &message) == PICNIC_INVALID_ARGUMENT);
}

static void test_order(verify_batch *batch, const fixture *test) {
  const size_t length = test->signature.length;
  const picnic_message message = message_of(&test->message);
  CHECK(start_copy(batch, test, length, false) == PICNIC_INVALID_ARGUMENT);
  CHECK(batch_open(batch, test->set->id == 1 ? 2 : 1, 1) == PICNIC_OK);
  CHECK(start_copy(batch, test, length, false) == PICNIC_INVALID_ARGUMENT);

  CHECK(batch_open(batch, test->set->id, 2) == PICNIC_OK);
  CHECK(batch_finish(batch, &message) == PICNIC_INVALID_ARGUMENT);
  CHECK(start_copy(batch, test, length, false) == PICNIC_OK);
  CHECK(batch_finish(batch, &message) == PICNIC_OK);
  CHECK(start_copy(batch, test, length, false) == PICNIC_INVALID_ARGUMENT);
}

void test_batches(const fixture *test) {
  verify_batch batch = {0};
  if (test->set->proof == PROOF_KKW) {
    CHECK(batch_open(&batch, test->set->id, 2) == PICNIC_INVALID_ARGUMENT);
    return;
  }
  test_order(&batch, test);
  test_verdicts(&batch, test, test->set->id == 1 ? MOST_SIGNATURES : 2);
  free(batch.memory);
}
