#ifndef VEC_INT16_SSE2_H
#define VEC_INT16_SSE2_H

#include "vec/sse2.h"

#include "vec/int16/common.h"

#endif
