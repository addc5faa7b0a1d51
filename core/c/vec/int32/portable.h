#ifndef VEC_INT32_PORTABLE_H
#define VEC_INT32_PORTABLE_H

#include "vec/portable.h"

#endif
