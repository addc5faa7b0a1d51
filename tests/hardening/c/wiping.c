/* Runs each operation on a secret, failing ones too, on a stack of its own, and then looks at all
 * that it left in the workspace and on that stack. */
#include <stdlib.h>

#include "registers.h"
#include "traces.h"

typedef enum { COMPLETE_KEY, CHECK_KEY, SIGN, SHAKE } operation;

/* makecontext() passes no pointers. */
static struct {
  const fixture *test;
  operation what;
  uint8_t key[PICNIC_MAX_SECRET_KEY_BYTES];
  uint8_t entropy[PICNIC_MAX_ENTROPY_BYTES];
  size_t entropy_length;
  uint8_t *output;
  picnic_status status;
} call;

static void run_call(void) {
  const picnic_resources *resources = &call.test->resources;
  const picnic_bytes key = {call.key, call.test->secret_key.length};
  const picnic_message key_as_message = message_of(&key);
  size_t length = 0;
  switch (call.what) {
  case COMPLETE_KEY:
    call.status = picnic_complete_key(resources, call.key);
    break;
  case CHECK_KEY:
    call.status = picnic_check_key(resources, key);
    break;
  case SIGN:
    call.status = sign_message(call.test, key, (picnic_bytes){call.entropy, call.entropy_length},
                               call.output, &length);
    break;
  case SHAKE:
    picnic_shake256(resources->backend, call.output, key.length, &key_as_message);
    call.status = PICNIC_OK;
    break;
  }
}

static void expect_clean(const fixture *test, operation what, picnic_status expected) {
  call.test = test;
  call.what = what;
  expect_no_traces(run_call, test->resources.workspace, picnic_workspace_bytes(test->set));
  call.test = NULL;

  CHECK(call.status == expected);
  expect_not_on_stack(call.key + 1, test->set->block_bytes);
  expect_not_on_stack(call.entropy, sizeof call.entropy);
}

static void check_wiping(const fixture *test) {
  call.output = exact_copy(NULL, picnic_max_signature_bytes(test->set));
  fill_random(call.key, sizeof call.key);
  fill_random(call.entropy, sizeof call.entropy);
  call.entropy_length = 2 * test->set->seed_bytes;
  expect_clean(test, SHAKE, PICNIC_OK);
  expect_clean(test, COMPLETE_KEY, PICNIC_OK);
  expect_clean(test, CHECK_KEY, PICNIC_OK);
  expect_clean(test, SIGN, PICNIC_OK);

  if (test->set->proof == PROOF_KKW) {
    const picnic_backend faulty = faulty_backend();
    fixture faulted = *test;
    faulted.resources.backend = &faulty;
    expect_clean(&faulted, SIGN, PICNIC_FAULT);
  }
  call.entropy_length--;
  expect_clean(test, SIGN, PICNIC_INVALID_ARGUMENT);
  call.key[1] ^= 1;
  expect_clean(test, CHECK_KEY, PICNIC_KEY_MISMATCH);
  expect_clean(test, SIGN, PICNIC_KEY_MISMATCH);
  call.key[0] = 0;
  expect_clean(test, SIGN, PICNIC_MALFORMED_KEY);
  free_exact(call.output);

#ifdef __x86_64__
  if (test->resources.backend == &picnic_backend_avx512 ||
      test->resources.backend == &picnic_backend_avx512_narrow) {
    expect_wiped_registers(test->resources.backend);
  }
#endif
}

int main(void) {
  for_each_fixture(check_wiping);
  return EXIT_SUCCESS;
}
