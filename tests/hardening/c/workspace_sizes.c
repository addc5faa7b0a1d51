/* Prints a line for each set, by id: the bytes of its workspace, of its longest signature, of its
 * workspace to verify, and of a pending verification. */
#include <stdio.h>
#include <stdlib.h>

#include "interface/core.h"

int main(void) {
  for (unsigned id = 1; id <= PICNIC_MAX_SET_ID; id++) {
    const picnic_set *set = picnic_find_set(id);
    printf("%zu %zu %zu %zu\n", picnic_workspace_bytes(set), picnic_max_signature_bytes(set),
           picnic_verify_workspace_bytes(set), picnic_pending_bytes(set));
  }
  return EXIT_SUCCESS;
}
