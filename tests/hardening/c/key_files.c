/* Files of a public key as people save them, and seeded mutants of those. */
#include <stdio.h>

#include "../../../core/openssl/text.h"
#include "library/der.h"
#include "suites.h"

enum { MUTANTS = 3000 };

static picnic_status import_copy(picnic_public_key *key, const void *file, size_t length) {
  uint8_t *const copy = exact_copy(file, length);
  const picnic_status status = picnic_import_public_key(key, (picnic_bytes){copy, length});
  free_exact(copy);
  CHECK((status == PICNIC_OK) == (key->length > 0));
  return status;
}

static bool gives_key(const fixture *test, const void *file, size_t length) {
  picnic_public_key key;
  return import_copy(&key, file, length) == PICNIC_OK && key.length == test->public_key.length &&
         memcmp(key.data, test->public_key.data, key.length) == 0;
}

static bool gives_key_between(const fixture *test, const char *before, const char *pem,
                              const char *after) {
  char file[3 * TEXT_CAPACITY];
  const int length = snprintf(file, sizeof file, "%s%s%s", before, pem, after);
  return gives_key(test, file, (size_t)length);
}

static void import_mutants(const void *file, size_t length) {
  for (size_t round = 0; round < MUTANTS; round++) {
    uint8_t *const mutant = exact_copy(file, length);
    mutant[random_below(length)] = (uint8_t)random_below(256);
    picnic_public_key key;
    (void)import_copy(&key, mutant, random_below(2) ? length : random_below(length));
    free_exact(mutant);
  }
}

void test_key_files(const fixture *test) {
  uint8_t der[MAX_KEY_DER_BYTES + 2];
  const size_t length = write_key_der(der, PUBLIC_KEY_INFO, test->public_key);
  text_buffer text = {0};
  append_pem(&text, "PUBLIC KEY", (picnic_bytes){der, length});
  const char *pem = text.characters;
  der[length] = '\r';
  der[length + 1] = '\n';

  CHECK(gives_key(test, test->public_key.data, test->public_key.length));
  CHECK(gives_key(test, der, length) && gives_key(test, der, length + 2));
  CHECK(!gives_key(test, der, length - 1) && !gives_key(test, pem, text.length / 2));
  CHECK(gives_key(test, pem, text.length - 1));
  CHECK(gives_key_between(test, "\xef\xbb\xbf", pem, "\r\n"));
  CHECK(gives_key_between(test, "Alice\r\n# -----BEGIN PUBLIC KEY-----\n", pem, "The end"));
  CHECK(!gives_key_between(test, "# ", pem, "") && !gives_key_between(test, "", pem, pem));
  /* What is left of another key, in DER or in bare base64. */
  const char *digits = "MDYwDgYMKwYBBAGBsBoCBgEBAyQABCEBMDYwDgYMKwYBBAGBsBoCBgEBAyQABCEB\n";
  CHECK(!gives_key_between(test, "06\x06\x0c+\n", pem, "") &&
        !gives_key_between(test, "", pem, digits));
  text_buffer certificate = {0};
  append_pem(&certificate, "CERTIFICATE", (picnic_bytes){test->signature.data, 200});
  CHECK(gives_key_between(test, certificate.characters, pem, certificate.characters));
  text.characters[text.length - 1] = '\0';
  CHECK(!gives_key_between(test, pem, pem, ""));
  import_mutants(pem, text.length - 1);
  import_mutants(der, length);
}
