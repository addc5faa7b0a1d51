#ifndef KERNEL_SWIFFT_H
#define KERNEL_SWIFFT_H

#include "kernel/swifft_types.h"

#define SWIFFT_KERNELS {0}

#endif
