#ifndef KERNEL_NTT_H
#define KERNEL_NTT_H

#include "kernel/ntt_types.h"

#define NTT_KERNELS {0}

#endif
