/* Verifies what `picnic-pq sign --raw` writes, with the key that `picnic-pq keygen` wrote. */
#include <picnic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALID = 0, NOT_VALID = 1, NOT_CHECKED = 2 };

/* It reads to the end, so the file may be a pipe. It ends the program if it cannot. */
static picnic_bytes read_file(const char *path) {
  FILE *const file = fopen(path, "rb");
  uint8_t *data = NULL;
  size_t length = 0;
  while (file && !feof(file) && !ferror(file)) {
    const size_t capacity = 2 * length + BUFSIZ;
    uint8_t *const larger = realloc(data, capacity);
    if (!larger) {
      break;
    }
    data = larger;
    length += fread(data + length, 1, capacity - length, file);
  }
  if (!file || !feof(file) || fclose(file) != 0) {
    perror(path);
    exit(NOT_CHECKED);
  }
  return (picnic_bytes){data, length};
}

static int verify(picnic_bytes message, picnic_bytes signature, picnic_bytes key_file,
                  picnic_bytes context) {
  picnic_public_key key;
  picnic_verdict verdict = {false, picnic_import_public_key(&key, key_file)};
  if (verdict.reason == PICNIC_OK) {
    verdict = picnic_verify_with_context(signature, message, context,
                                         (picnic_bytes){key.data, key.length});
  }
  puts(verdict.is_valid ? "Valid" : picnic_status_text(verdict.reason));
  if (verdict.is_valid) {
    return VALID;
  }
  return verdict.reason == PICNIC_INVALID_SIGNATURE ? NOT_VALID : NOT_CHECKED;
}

int main(int argc, char **argv) {
  if (argc != 4 && argc != 5) {
    (void)fputs("Usage: verify FILE SIGNATURE PUBLIC_KEY [CONTEXT]\n", stderr);
    return NOT_CHECKED;
  }
  const picnic_bytes files[] = {read_file(argv[1]), read_file(argv[2]), read_file(argv[3])};
  const picnic_bytes context = {(const uint8_t *)argv[4], argv[4] ? strlen(argv[4]) : 0};
  const int status = verify(files[0], files[1], files[2], context);
  for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
    free((void *)files[i].data);
  }
  return status;
}
