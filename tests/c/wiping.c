/* Runs each operation on a secret, failing ones too, on a stack of its own, and then looks at all
 * that it left in the workspace and on that stack. */
#include <stdlib.h>
#include <ucontext.h>

#include "base/secrets.h"
#include "harness.h"

enum {
  UNTOUCHED = 0xA5,
  STACK_BYTES = 4 * WIPED_STACK_BYTES,
  /* The frames above the wiped part: this file's, and the operation's outermost. */
  OUTER_FRAME_BYTES = 768,
  /* The return addresses that the wiping itself leaves below that part. */
  WIPING_FRAME_BYTES = 32,
};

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

static size_t count_left_behind(const uint8_t *memory, size_t length) {
  size_t count = 0;
  for (size_t i = 0; i < length; i++) {
    count += memory[i] != 0 && memory[i] != UNTOUCHED;
  }
  return count;
}

static bool holds_word_of(const uint8_t *memory, size_t length, const uint8_t *secret,
                          size_t secret_length) {
  for (size_t i = 0; i + WORD_BYTES <= length; i++) {
    for (size_t j = 0; j + WORD_BYTES <= secret_length; j++) {
      if (load_word(memory + i) == load_word(secret + j)) {
        return true;
      }
    }
  }
  return false;
}

static void expect_clean(const fixture *test, operation what, picnic_status expected) {
  static uint8_t stack[STACK_BYTES];
  const size_t workspace_bytes = picnic_workspace_bytes(test->set);
  memset(stack, UNTOUCHED, sizeof stack);
  memset(test->resources.workspace, UNTOUCHED, workspace_bytes);

  ucontext_t caller;
  ucontext_t callee;
  CHECK(getcontext(&callee) == 0);
  callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  callee.uc_link = &caller;
  makecontext(&callee, run_call, 0);
  call.test = test;
  call.what = what;
  CHECK(swapcontext(&caller, &callee) == 0);
  call.test = NULL;

  CHECK(call.status == expected);
  CHECK(count_left_behind(test->resources.workspace, workspace_bytes) == 0);
  const size_t inner_bytes = sizeof stack - OUTER_FRAME_BYTES;
  CHECK(count_left_behind(stack, inner_bytes) <= WIPING_FRAME_BYTES);
  CHECK(!holds_word_of(stack, sizeof stack, call.key + 1, test->set->block_bytes));
  CHECK(!holds_word_of(stack + inner_bytes, OUTER_FRAME_BYTES, call.entropy, sizeof call.entropy));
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
}

int main(void) {
  for_each_fixture(check_wiping);
  return EXIT_SUCCESS;
}
