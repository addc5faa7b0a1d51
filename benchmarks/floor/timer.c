/* `timer single|lanes COUNT` prints the milliseconds that so many permutations take. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "permutations.h"

static double milliseconds(void) {
  struct timespec now;
  (void)timespec_get(&now, TIME_UTC);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    return EXIT_FAILURE;
  }
  void (*const permute)(size_t) = strcmp(argv[1], "lanes") == 0 ? permute_lanes : permute_single;
  const size_t count = strtoul(argv[2], NULL, 10);
  permute(count);
  const double start = milliseconds();
  permute(count);
  printf("%f\n", milliseconds() - start);
  return EXIT_SUCCESS;
}
