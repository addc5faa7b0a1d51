#include "probe.h"

void exercise_newhope(const lattice_probe *probe) {
  (void)probe;
}
