#include "base/secrets.h"

#include <string.h>

bool equal_bytes(const uint8_t *a, const uint8_t *b, size_t length) {
  uint32_t difference = 0;
  for (size_t i = 0; i < length; i++) {
    difference |= (uint32_t)(a[i] ^ b[i]);
    /* Keeps the compiler from leaving the loop once the outcome is settled. */
    FORGET(difference);
  }
  return (difference - 1) >> 31;
}

void wipe(void *memory, size_t length) {
  memset(memory, 0, length);
  /* Tells the compiler that the zeros are read, so that it keeps the stores. */
  __asm__ volatile("" : : "r"(memory) : "memory");
}

NEVER_INLINE void wipe_stack(void) {
  uint8_t stack[WIPED_STACK_BYTES];
  wipe(stack, sizeof stack);
}
