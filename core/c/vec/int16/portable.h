#ifndef VEC_INT16_PORTABLE_H
#define VEC_INT16_PORTABLE_H

#include "vec/portable.h"

#include "vec/int16/common.h"

#endif
