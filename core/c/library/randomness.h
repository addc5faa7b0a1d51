#ifndef LIBRARY_RANDOMNESS_H
#define LIBRARY_RANDOMNESS_H

#include "interface/core.h"

/* Secret bytes from the system, at most 256. It keeps no state, so a fork repeats nothing. */
CHECKED picnic_status take_randomness(uint8_t *bytes, size_t length);

#endif
