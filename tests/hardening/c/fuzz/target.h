/* What a fuzz target supplies to driver.c. An input is a byte that picks one of the target's
 * sets, and then the bytes that the target tries. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "../harness.h"

bool target_covers(const picnic_set *set);

/* Valid bytes for the corpus to start from. */
picnic_bytes target_seed(const fixture *test);

void target_try(const fixture *test, picnic_bytes input);

/* For the two verifiers. It must accept the fixture's signature and nothing else. */
void try_signature(const fixture *test, picnic_bytes signature);

/* Tries the input cut, or filled with zeros, to `length`. Otherwise nearly every change to a
 * challenge would end at the length check. */
void try_with_length(const fixture *test, picnic_bytes input, size_t length);

#endif
