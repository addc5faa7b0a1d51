#ifndef VEC_INT16_NEON_H
#define VEC_INT16_NEON_H

#include "vec/neon.h"

#include "vec/int16/common.h"

#endif
