/* What the AVX-512 backend leaves in the registers that only it uses. */
#ifndef TESTS_REGISTERS_H
#define TESTS_REGISTERS_H

#include "harness.h"

void expect_wiped_registers(const picnic_backend *backend);

#endif
