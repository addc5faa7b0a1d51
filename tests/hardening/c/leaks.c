#include "leaks.h"

#include <string.h>

#include "base/compiler.h"

static volatile uint8_t sink;

static NEVER_INLINE void leak_by_branch(const uint8_t *secret) {
  if (*secret & 1U) {
    sink = 1;
  }
}

static NEVER_INLINE void leak_by_address(const uint8_t *secret) {
  static volatile uint8_t table[256];
  sink = table[*secret];
}

leak_function *find_leak(const char *kind) {
  if (strcmp(kind, "branch") == 0) {
    return leak_by_branch;
  }
  return strcmp(kind, "address") == 0 ? leak_by_address : NULL;
}
