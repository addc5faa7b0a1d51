#ifndef VEC_INT16_SIMD128_H
#define VEC_INT16_SIMD128_H

#include "vec/simd128.h"

#include "vec/int16/common.h"

#endif
