/* Runs an operation on a stack of its own, and looks at all that it leaves behind. */
#ifndef TESTS_TRACES_H
#define TESTS_TRACES_H

#include "harness.h"

/* Checks that the workspace and that stack hold nothing that `operation` wrote, beyond its
 * outermost frames. */
void expect_no_traces(void (*operation)(void), void *workspace, size_t workspace_bytes);

/* Checks that the whole stack of the last such operation holds no word of this secret. */
void expect_not_on_stack(const uint8_t *secret, size_t length);

#endif
