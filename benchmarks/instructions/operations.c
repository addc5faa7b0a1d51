/* `operations BACKEND SET_ID` signs and verifies once, each between the tracer's marks. */
#include <stdlib.h>

#include "../../scripts/c/emulator/marks.h"
#include "../../tests/hardening/c/harness.h"

int main(int argc, char **argv) {
  CHECK(argc == 3);
  const fixture test = open_fixture((unsigned)strtoul(argv[2], NULL, 10), find_backend(argv[1]));
  const picnic_message message = message_of(&test.message);
  uint8_t *const signature = exact_copy(NULL, picnic_max_signature_bytes(test.set));
  size_t length = 0;

  start_trace();
  CHECK(sign_message(&test, test.secret_key, (picnic_bytes){0}, signature, &length) == PICNIC_OK);
  end_trace();

  start_trace();
  CHECK(picnic_verify(&test.resources, test.signature, &message, test.public_key) == PICNIC_OK);
  end_trace();

  free_exact(signature);
  close_fixture(&test);
  return EXIT_SUCCESS;
}
