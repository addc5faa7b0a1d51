#include "probe.h"

void exercise_swifftx(const lattice_probe *probe) {
  (void)probe;
}
