/* The C library as its users may hold it, with every set. */
#include <stdlib.h>

#include "suites.h"

int main(void) {
  picnic_named_backend backends[PICNIC_MAX_BACKENDS];
  picnic_native_backends(backends);
  for_each_set(backends[0].backend, test_misuse);
  for_each_set(backends[0].backend, test_readers);
  for_each_set(backends[0].backend, test_key_files);
  return EXIT_SUCCESS;
}
