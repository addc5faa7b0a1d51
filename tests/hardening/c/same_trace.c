/* `same_trace BACKEND [LEAK]`, for the tracer under qemu. In each set it makes a key and signs,
 * twice, with secrets that differ in every bit. A trace ends where the challenge hash takes in the
 * message, since what follows depends on the challenge, which is public. */
#include <stdlib.h>

#include "../../../scripts/c/emulator/marks.h"
#include "harness.h"
#include "leaks.h"

static leak_function *leak;
static unsigned readings;

/* Signing reads the message for the seeds, and then for the challenge. */
static picnic_bytes read_and_end_trace(const void *source, size_t index) {
  if (index == 0 && ++readings == 2) {
    end_trace();
  }
  return index == 0 ? *(const picnic_bytes *)source : (picnic_bytes){0};
}

typedef struct {
  uint8_t key[PICNIC_MAX_SECRET_KEY_BYTES];
  uint8_t entropy[PICNIC_MAX_ENTROPY_BYTES];
} secrets;

/* Both runs must find theirs at the same address. */
static secrets copy;

static NEVER_INLINE void trace_signing(const fixture *test, uint8_t *signature) {
  const picnic_message message = {.read = read_and_end_trace, .source = &test->message};
  size_t length = 0;
  readings = 0;
  start_trace();
  if (leak) {
    leak(copy.entropy);
  }
  CHECK(picnic_complete_key(&test->resources, copy.key) == PICNIC_OK);
  CHECK(picnic_sign(&test->resources, signature, &length, &message,
                    (picnic_bytes){copy.key, test->secret_key.length},
                    (picnic_bytes){copy.entropy, 2 * test->set->seed_bytes}) == PICNIC_OK);
  CHECK(readings == 2);
}

static void trace_twice(const fixture *test) {
  uint8_t *const signature = exact_copy(NULL, picnic_max_signature_bytes(test->set));
  secrets values;
  uint8_t *const bytes = (uint8_t *)&values;
  fill_random(bytes, sizeof values);
  /* The plaintext is a part of the public key, and the core does choose addresses by it. */
  const size_t plaintext_at = 1 + 2 * test->set->block_bytes;
  for (int run = 0; run < 2; run++) {
    copy = values;
    memcpy(copy.key + plaintext_at, test->secret_key.data + plaintext_at, test->set->block_bytes);
    trace_signing(test, signature);
    for (size_t i = 0; i < sizeof values; i++) {
      bytes[i] ^= UINT8_MAX;
    }
  }
  free_exact(signature);
}

int main(int argc, char **argv) {
  CHECK(argc > 1);
  const picnic_backend *backend = find_backend(argv[1]);
  if (argc == 2) {
    for_each_set(backend, trace_twice);
  } else {
    leak = find_leak(argv[2]);
    const fixture test = open_fixture(1, backend);
    trace_twice(&test);
    close_fixture(&test);
  }
  return EXIT_SUCCESS;
}
