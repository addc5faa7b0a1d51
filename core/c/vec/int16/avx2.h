#ifndef VEC_INT16_AVX2_H
#define VEC_INT16_AVX2_H

#include "vec/avx2.h"

#include "vec/int16/common.h"

#endif
