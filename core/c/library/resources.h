/* The backend, constants and workspaces that all threads share. There are no locks, so a thread
 * that dies, or a fork, leaves nothing held. */
#ifndef LIBRARY_RESOURCES_H
#define LIBRARY_RESOURCES_H

#include "interface/core.h"

const picnic_backend *fastest_backend(void);

/* Whatever the status, pass the resources to return_resources() afterwards. */
CHECKED picnic_status borrow_resources(picnic_resources *resources, const picnic_set *set);

void return_resources(const picnic_resources *resources, const picnic_set *set);

#endif
