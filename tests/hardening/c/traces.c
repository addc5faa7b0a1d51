#include "traces.h"

#include <ucontext.h>

#include "base/secrets.h"

enum {
  UNTOUCHED = 0xA5,
  STACK_BYTES = 4 * WIPED_STACK_BYTES,
  /* The frames above the wiped part: the test's, and the operation's outermost. */
  OUTER_FRAME_BYTES = 768,
  /* The return addresses that the wiping itself leaves below that part. */
  WIPING_FRAME_BYTES = 32,
};

static uint8_t stack[STACK_BYTES];

static size_t count_left_behind(const uint8_t *memory, size_t length) {
  size_t count = 0;
  for (size_t i = 0; i < length; i++) {
    count += memory[i] != 0 && memory[i] != UNTOUCHED;
  }
  return count;
}

void expect_no_traces(void (*operation)(void), void *workspace, size_t workspace_bytes) {
  memset(stack, UNTOUCHED, sizeof stack);
  memset(workspace, UNTOUCHED, workspace_bytes);

  ucontext_t caller;
  ucontext_t callee;
  CHECK(getcontext(&callee) == 0);
  callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  callee.uc_link = &caller;
  makecontext(&callee, operation, 0);
  CHECK(swapcontext(&caller, &callee) == 0);

  CHECK(count_left_behind(workspace, workspace_bytes) == 0);
  CHECK(count_left_behind(stack, sizeof stack - OUTER_FRAME_BYTES) <= WIPING_FRAME_BYTES);
}

static void expect_not_in(uint64_t word, const uint8_t *secret, size_t length) {
  for (size_t i = 0; i + WORD_BYTES <= length; i++) {
    CHECK(word != load_word(secret + i));
  }
}

void expect_not_on_stack(const uint8_t *secret, size_t length) {
  for (size_t i = 0; i + WORD_BYTES <= sizeof stack; i++) {
    /* Small coefficients make words that a wiped stack, or a length on it, has by chance. */
    if (count_left_behind(stack + i, WORD_BYTES) >= WORD_BYTES / 2) {
      expect_not_in(load_word(stack + i), secret, length);
    }
  }
}
