#ifndef VEC_INT32_AVX2_H
#define VEC_INT32_AVX2_H

#include "vec/avx2.h"

#endif
