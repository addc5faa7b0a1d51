#include "probe.h"

void exercise_ntt(const lattice_probe *probe) {
  (void)probe;
}
