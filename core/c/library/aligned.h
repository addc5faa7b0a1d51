/* Memory that starts at a multiple of PICNIC_ALIGNMENT. */
#ifndef LIBRARY_ALIGNED_H
#define LIBRARY_ALIGNED_H

#include <stdlib.h>
#ifdef _WIN32
#include <malloc.h>
#endif

#include "interface/core.h"

static inline void *allocate_aligned(size_t bytes) {
#ifdef _WIN32
  return _aligned_malloc(bytes, PICNIC_ALIGNMENT);
#else
  /* macOS refuses a size that is not a multiple of the alignment. */
  const size_t spare = PICNIC_ALIGNMENT - 1;
  return aligned_alloc(PICNIC_ALIGNMENT, (bytes + spare) & ~spare);
#endif
}

static inline void free_aligned(void *memory) {
#ifdef _WIN32
  _aligned_free(memory);
#else
  free(memory);
#endif
}

#endif
