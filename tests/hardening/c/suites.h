/* The tests that run under the sanitizers. */
#ifndef TESTS_SUITES_H
#define TESTS_SUITES_H

#include "harness.h"

void test_kernels(const picnic_backend *backend);
void test_kit(const picnic_backend *backend);
void test_inputs(const fixture *test);
void test_batches(const fixture *test);
void test_jobs(const fixture *test);
void test_faults(const fixture *test);
void test_failed_allocations(void);
void test_library(void);
void test_misuse(const fixture *test);
void test_readers(const fixture *test);
void test_key_files(const fixture *test);

#endif
