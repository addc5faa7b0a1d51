#ifndef KERNEL_NTT_TYPES_H
#define KERNEL_NTT_TYPES_H

typedef struct {
  int unused;
} ntt_kernels;

#endif
