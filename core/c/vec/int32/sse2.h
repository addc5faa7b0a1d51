#ifndef VEC_INT32_SSE2_H
#define VEC_INT32_SSE2_H

#include "vec/sse2.h"

#endif
