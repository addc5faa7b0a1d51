/* Wrong computations and failed allocations. */
#include <stdlib.h>

#include "../../../core/node/memory.h"
#include "suites.h"

static void expect_no_signature(const fixture *test, picnic_bytes secret_key,
                                picnic_status expected) {
  const size_t room = picnic_max_signature_bytes(test->set);
  uint8_t *const before = exact_copy(NULL, room);
  uint8_t *const after = exact_copy(before, room);
  size_t length = 0;
  CHECK(sign_message(test, secret_key, (picnic_bytes){0}, after, &length) == expected);
  CHECK(length == 0 && memcmp(before, after, room) == 0);
  free_exact(before);
  free_exact(after);
}

static void nothing_runs_on_bad_constants(const fixture *test) {
  const picnic_backend faulty = faulty_backend();
  picnic_constants *constants = aligned_alloc(PICNIC_ALIGNMENT, picnic_constants_bytes(test->set));
  CHECK(picnic_derive_constants(constants, test->set, &faulty, test->resources.workspace) ==
        PICNIC_BAD_CONSTANTS);

  fixture broken = *test;
  broken.resources.constants = constants;
  uint8_t key[PICNIC_MAX_SECRET_KEY_BYTES] = {0};
  CHECK(picnic_complete_key(&broken.resources, key) == PICNIC_BAD_CONSTANTS);
  CHECK(picnic_check_key(&broken.resources, test->secret_key) == PICNIC_BAD_CONSTANTS);
  CHECK(verify_copy(&broken, test->signature) == PICNIC_BAD_CONSTANTS);
  expect_no_signature(&broken, test->secret_key, PICNIC_BAD_CONSTANTS);
  free(constants);
}

void test_faults(const fixture *test) {
  nothing_runs_on_bad_constants(test);

  for (size_t field = 0; field < 3; field++) {
    uint8_t *const key = exact_copy(test->secret_key.data, test->secret_key.length);
    key[1 + field * test->set->block_bytes] ^= 1;
    expect_no_signature(test, (picnic_bytes){key, test->secret_key.length}, PICNIC_KEY_MISMATCH);
    free_exact(key);
  }

  if (test->set->proof == PROOF_KKW) {
    const picnic_backend faulty = faulty_backend();
    fixture faulted = *test;
    faulted.resources.backend = &faulty;
    expect_no_signature(&faulted, test->secret_key, PICNIC_FAULT);
  }
}

/* The linker sends aligned_alloc() here. The allocation with this number, from 1, fails. */
static int failing_allocation;

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*,misc-use-internal-linkage) */
void *__real_aligned_alloc(size_t alignment, size_t size);

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  failing_allocation--;
  return failing_allocation == 0 ? NULL : __real_aligned_alloc(alignment, size);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*,misc-use-internal-linkage) */

void test_failed_allocations(void) {
  enum { SMALL_SET = 1, LARGE_SET = 7 };
  const picnic_backend *backend = &picnic_backend_portable;
  const fixture expected = open_fixture(LARGE_SET, backend);
  for (int failing = 1; failing <= 2; failing++) {
    thread_memory memory = {0};
    fixture test = expected;
    CHECK(thread_memory_prepare(&memory, &test.resources, backend, SMALL_SET,
                                picnic_workspace_bytes) == PICNIC_OK);
    failing_allocation = failing;
    CHECK(thread_memory_prepare(&memory, &test.resources, backend, LARGE_SET,
                                picnic_workspace_bytes) == PICNIC_OUT_OF_MEMORY);
    CHECK(thread_memory_prepare(&memory, &test.resources, backend, LARGE_SET,
                                picnic_workspace_bytes) == PICNIC_OK);
    CHECK(verify_copy(&test, test.signature) == PICNIC_OK);
    thread_memory_release(&memory);
  }
  close_fixture(&expected);
}
