#ifndef KERNEL_NEWHOPE_H
#define KERNEL_NEWHOPE_H

#include "kernel/newhope_types.h"

#define NEWHOPE_KERNELS {0}

#endif
