/* What the C test programs share. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <stdbool.h>

#include "backend/backend.h"
#include "picnic/sets.h"

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

/* Marks a secret, if the program is built for MemorySanitizer or for Valgrind. */
#if defined(PICNIC_CHECK_WITH_MSAN)
#include <sanitizer/msan_interface.h>
#define CLASSIFY(address, length) __msan_poison(address, length)
#elif defined(PICNIC_CHECK_CONSTANT_TIME)
#include <valgrind/memcheck.h>
#define CLASSIFY(address, length) ((void)VALGRIND_MAKE_MEM_UNDEFINED(address, length))
#else
#define CLASSIFY(address, length) ((void)(address), (void)(length))
#endif

/* Aborts, saying where, unless the condition holds. */
void check(bool condition, const char *text, const char *file, int line);

/* The same in every run. */
size_t random_below(size_t limit);
void fill_random(uint8_t *bytes, size_t length);

/* A copy at an odd address that ends where its allocation does. NULL stands for random bytes. */
uint8_t *exact_copy(const uint8_t *bytes, size_t length);
void free_exact(uint8_t *copy);

/* A message of one chunk. */
picnic_message message_of(const picnic_bytes *bytes);

/* A set that is ready for use, with a key pair and the deterministic signature of a message.
 * These depend on the set alone, and each lies in an exact copy. */
typedef struct {
  const picnic_set *set;
  picnic_resources resources;
  picnic_bytes secret_key;
  picnic_bytes public_key;
  picnic_bytes message;
  picnic_bytes signature;
} fixture;

fixture open_fixture(unsigned id, const picnic_backend *backend);
void close_fixture(const fixture *test);

/* Signs the fixture's message. `signature` has room for the longest. */
picnic_status sign_message(const fixture *test, picnic_bytes secret_key, picnic_bytes entropy,
                           uint8_t *signature, size_t *length);

/* Verifies an exact copy of `signature` against the fixture's message and public key, in a
 * workspace of exactly the verifier's size. */
picnic_status verify_copy(const fixture *test, picnic_bytes signature);

/* Aborts unless this CPU runs a backend of that name. */
const picnic_backend *find_backend(const char *name);

/* Runs `test` on a fixture of each set. */
void for_each_set(const picnic_backend *backend, void (*test)(const fixture *));

/* Does that with each backend of this CPU, and prints their names. */
void for_each_fixture(void (*test)(const fixture *));

/* A backend that gets one lane of every matrix product wrong. */
picnic_backend faulty_backend(void);

#endif
