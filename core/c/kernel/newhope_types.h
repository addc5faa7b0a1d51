#ifndef KERNEL_NEWHOPE_TYPES_H
#define KERNEL_NEWHOPE_TYPES_H

typedef struct {
  int unused;
} newhope_kernels;

#endif
