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

/* Its verdict in a batch, where it must not disturb that of the valid signature before it. */
static picnic_status verify_in_batch(const fixture *test, picnic_bytes signature) {
  const size_t bytes = picnic_pending_bytes(test->set);
  uint8_t *const memory = aligned_alloc(PICNIC_ALIGNMENT, 2 * bytes);
  picnic_pending *const first = (picnic_pending *)memory;
  picnic_pending *const second = (picnic_pending *)(memory + bytes);
  const picnic_message message = message_of(&test->message);
  picnic_status status = picnic_start_verify(&test->resources, second, signature, test->public_key);
  if (status == PICNIC_OK) {
    CHECK(picnic_start_verify(&test->resources, first, test->signature, test->public_key) ==
          PICNIC_OK);
    picnic_hash_pending(first, 2);
    CHECK(picnic_finish_verify(first, &message) == PICNIC_OK);
    status = picnic_finish_verify(second, &message);
  }
  free(memory);
  return status;
}

void try_signature(const fixture *test, picnic_bytes signature) {
  const bool is_valid = signature.length == test->signature.length &&
                        memcmp(signature.data, test->signature.data, signature.length) == 0;
  const picnic_status expected = is_valid ? PICNIC_OK : PICNIC_INVALID_SIGNATURE;
  CHECK(verify_copy(test, signature) == expected);
  if (picnic_pending_bytes(test->set) > 0) {
    CHECK(verify_in_batch(test, signature) == expected);
  }
}

void try_with_length(const fixture *test, picnic_bytes input, size_t length) {
  uint8_t *const fitted = calloc(length, 1);
  if (fitted && length != input.length) {
    memcpy(fitted, input.data, min_size(length, input.length));
    try_signature(test, (picnic_bytes){fitted, length});
  }
  free(fitted);
}
