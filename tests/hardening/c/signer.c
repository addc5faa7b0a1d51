/* `signer BACKEND` reads a secret key and then a message, and writes the deterministic signature,
 * once that has verified. */
#include <stdio.h>
#include <stdlib.h>

#include "harness.h"

enum { MAX_INPUT_BYTES = 1024 };

static void sign_input(const picnic_backend *backend) {
  uint8_t input[MAX_INPUT_BYTES] = {0};
  const size_t input_length = fread(input, 1, sizeof input, stdin);
  const fixture opened = open_fixture(input[0], backend);
  const size_t key_length = opened.secret_key.length;
  CHECK(input_length >= key_length && input_length < sizeof input);

  fixture test = opened;
  test.message = (picnic_bytes){input + key_length, input_length - key_length};
  uint8_t *const signature = exact_copy(NULL, picnic_max_signature_bytes(test.set));
  size_t length = 0;
  CHECK(sign_message(&test, (picnic_bytes){input, key_length}, (picnic_bytes){0}, signature,
                     &length) == PICNIC_OK);

  /* The public key is the id and the end of the secret key. */
  input[test.set->block_bytes] = test.set->id;
  test.public_key.data = input + test.set->block_bytes;
  CHECK(verify_copy(&test, (picnic_bytes){signature, length}) == PICNIC_OK);
  CHECK(fwrite(signature, length, 1, stdout) == 1);
  free_exact(signature);
  close_fixture(&opened);
}

int main(int argc, char **argv) {
  CHECK(argc == 2);
  sign_input(find_backend(argv[1]));
  return EXIT_SUCCESS;
}
