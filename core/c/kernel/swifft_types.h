#ifndef KERNEL_SWIFFT_TYPES_H
#define KERNEL_SWIFFT_TYPES_H

typedef struct {
  int unused;
} swifft_kernels;

#endif
