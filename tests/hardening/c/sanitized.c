#include <stdlib.h>

#include "suites.h"

static void test_set(const fixture *test) {
  if (test->set->id == 1) {
    test_kernels(test->resources.backend);
    test_kit(test->resources.backend);
  }
  test_inputs(test);
  test_batches(test);
  test_jobs(test);
  if (test->resources.backend == &picnic_backend_portable) {
    test_faults(test);
  }
}

int main(void) {
  for_each_fixture(test_set);
  test_failed_allocations();
  test_library();
  return EXIT_SUCCESS;
}
