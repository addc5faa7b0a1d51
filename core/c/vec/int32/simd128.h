#ifndef VEC_INT32_SIMD128_H
#define VEC_INT32_SIMD128_H

#include "vec/simd128.h"

#endif
