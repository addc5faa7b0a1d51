/* NewHope's kernels. newhope_types.h states their contracts. */
#ifndef LATTICE_KERNEL_NEWHOPE_H
#define LATTICE_KERNEL_NEWHOPE_H

#include "lattice/kernel/newhope_encoding.h"
#include "lattice/kernel/newhope_entrywise.h"
#include "lattice/kernel/newhope_transform.h"

#define NEWHOPE_KERNELS                                                                            \
  {                                                                                                \
      .noise_from_bytes = newhope_noise_from_bytes,                                                \
      .from_unsigned = newhope_from_unsigned,                                                      \
      .transform_noise = newhope_transform_noise,                                                  \
      .transform_back = newhope_transform_back,                                                    \
      .multiply = newhope_multiply,                                                                \
      .add = newhope_add,                                                                          \
      .pack = newhope_pack,                                                                        \
      .unpack = newhope_unpack,                                                                    \
      .hide_message = newhope_hide_message,                                                        \
      .reveal_message = newhope_reveal_message,                                                    \
  }

#endif
