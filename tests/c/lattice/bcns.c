#include "probe.h"

void exercise_bcns(const lattice_probe *probe) {
  (void)probe;
}
