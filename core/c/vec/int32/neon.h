#ifndef VEC_INT32_NEON_H
#define VEC_INT32_NEON_H

#include "vec/neon.h"

#endif
