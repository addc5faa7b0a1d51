/* libFuzzer's entry points. The seeds go to the directory that is its first argument. */
#include <stdio.h>
#include <stdlib.h>

#include "target.h"

static fixture fixtures[PICNIC_MAX_SET_ID];
static size_t fixture_count;

static void write_seed(const char *directory, size_t index) {
  char path[4096];
  CHECK(snprintf(path, sizeof path, "%s/seed-%zu", directory, index) < (int)sizeof path);
  const picnic_bytes seed = target_seed(&fixtures[index]);
  FILE *const file = fopen(path, "wb");
  /* An argument that is a file is an input to run again, which needs no seeds. */
  if (file) {
    const bool written = fputc((int)index, file) != EOF && fwrite(seed.data, seed.length, 1, file);
    CHECK(fclose(file) == 0 && written);
  }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  CHECK(*argc > 1);
  picnic_named_backend backends[PICNIC_MAX_BACKENDS];
  picnic_native_backends(backends);
  for (unsigned id = 1; id <= PICNIC_MAX_SET_ID; id++) {
    if (target_covers(picnic_find_set(id))) {
      fixtures[fixture_count] = open_fixture(id, backends[0].backend);
      write_seed((*argv)[1], fixture_count++);
    }
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size > 0) {
    target_try(&fixtures[data[0] % fixture_count], (picnic_bytes){data + 1, size - 1});
  }
  return 0;
}

void try_signature(const fixture *test, picnic_bytes signature) {
  const bool is_valid = signature.length == test->signature.length &&
                        memcmp(signature.data, test->signature.data, signature.length) == 0;
  CHECK(verify_copy(test, signature) == (is_valid ? PICNIC_OK : PICNIC_INVALID_SIGNATURE));
}

void try_with_length(const fixture *test, picnic_bytes input, size_t length) {
  uint8_t *const fitted = calloc(length, 1);
  if (fitted && length != input.length) {
    memcpy(fitted, input.data, min_size(length, input.length));
    try_signature(test, (picnic_bytes){fitted, length});
  }
  free(fitted);
}
