/* Handling secrets: masks in place of branches, and wiping. */
#ifndef BASE_SECRETS_H
#define BASE_SECRETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

/* Marks a value that was computed from secrets as safe to branch on. Each use says why. */
#if defined(PICNIC_CHECK_WITH_MSAN)
#include <sanitizer/msan_interface.h>
#define DECLASSIFY(address, length) __msan_unpoison(address, length)
#elif defined(PICNIC_CHECK_CONSTANT_TIME)
#include <valgrind/memcheck.h>
#define DECLASSIFY(address, length) ((void)VALGRIND_MAKE_MEM_DEFINED(address, length))
#else
#define DECLASSIFY(address, length) ((void)(address), (void)(length))
#endif

/* All ones if `bit` is 1, zero if it is 0. The barrier hides that there are only two cases,
 * which a compiler would otherwise be free to turn into a branch. */
ALWAYS_INLINE uint64_t mask_of_bit(unsigned bit) {
  uint64_t mask = 0 - (uint64_t)bit;
  FORGET(mask);
  return mask;
}

/* Takes the same time whatever the bytes are. The result is as secret as they are. */
bool equal_bytes(const uint8_t *a, const uint8_t *b, size_t length);

void wipe(void *memory, size_t length);

/* More than any operation's calls take. */
enum { WIPED_STACK_BYTES = 16384 };

/* Wipes the stack that the caller's earlier calls used, spilled registers included. Those calls
 * must be NEVER_INLINE, or their locals would lie in the caller's own frame. */
void wipe_stack(void);

#endif
