/* Any bytes as a ZKB++ signature. */
#include "target.h"

bool target_covers(const picnic_set *set) {
  return set->proof != PROOF_KKW;
}

picnic_bytes target_seed(const fixture *test) {
  return test->signature;
}

void target_try(const fixture *test, picnic_bytes input) {
  const picnic_set *set = test->set;
  try_signature(test, input);
  if (8 * input.length < 2 * set->repetitions) {
    return;
  }
  size_t length = picnic_max_signature_bytes(set);
  for (size_t t = 0; t < set->repetitions && set->proof != PROOF_UNRUH; t++) {
    if (!get_bit(input.data, 2 * t) && !get_bit(input.data, 2 * t + 1)) {
      length -= set->block_bytes;
    }
  }
  try_with_length(test, input, length);
}
