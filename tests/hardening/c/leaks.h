/* Deliberate leaks, which a check of constant time must notice. */
#ifndef TESTS_LEAKS_H
#define TESTS_LEAKS_H

#include <stdint.h>

typedef void leak_function(const uint8_t *secret);

/* For "branch" and "address", and otherwise NULL. */
leak_function *find_leak(const char *kind);

#endif
