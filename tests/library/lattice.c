/* Agrees on a NewHope secret through the installed header, and prints each backend that did. */
#include <lattice.h>
#include <stdio.h>
#include <string.h>

#define BUFFER(array) {array, sizeof(array)}

static uint8_t memory[1 + PICNIC_LATTICE_ROOM_BYTES];
static const picnic_room workspace = {memory + 1, PICNIC_LATTICE_ROOM_BYTES};

static bool agrees(const picnic_backend *backend) {
  uint8_t secret_key[896];
  uint8_t public_key[928];
  uint8_t ciphertext[1088];
  uint8_t seed[32] = {1};
  uint8_t sent[32] = {2};
  uint8_t received[32] = {3};
  const picnic_room keygen[] = {BUFFER(secret_key), BUFFER(public_key), BUFFER(seed)};
  const picnic_room send[] = {BUFFER(ciphertext), BUFFER(sent), BUFFER(public_key), BUFFER(seed)};
  const picnic_room receive[] = {BUFFER(received), BUFFER(ciphertext), BUFFER(secret_key)};
  return picnic_lattice_run("newhope512cpa_keygen", backend, workspace, keygen, 3) == PICNIC_OK &&
         picnic_lattice_run("newhope512cpa_encapsulate", backend, workspace, send, 4) ==
             PICNIC_OK &&
         picnic_lattice_run("newhope512cpa_decapsulate", backend, workspace, receive, 3) ==
             PICNIC_OK &&
         memcmp(sent, received, sizeof sent) == 0;
}

static bool refuses_misuse(const char *name, const picnic_backend *backend) {
  uint8_t bytes[7] = {0};
  const picnic_room odd[] = {BUFFER(bytes), BUFFER(bytes), BUFFER(bytes)};
  const picnic_room dangling[] = {{NULL, 896}, {NULL, 928}, {NULL, 32}};
  const picnic_room too_small = {workspace.data, workspace.length - 1};
  const picnic_status statuses[] = {
      picnic_lattice_run(name, backend, workspace, odd, 3),
      picnic_lattice_run(name, backend, workspace, dangling, 3),
      picnic_lattice_run(name, backend, workspace, NULL, 3),
      picnic_lattice_run(name, backend, workspace, odd, SIZE_MAX),
      picnic_lattice_run(name, backend, too_small, odd, 3),
      picnic_lattice_run(name, NULL, workspace, odd, 3),
      picnic_lattice_run(NULL, backend, workspace, odd, 3),
      picnic_lattice_run("unknown", backend, workspace, odd, 3),
  };
  bool refuses = true;
  for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
    refuses &= statuses[i] == PICNIC_INVALID_ARGUMENT;
  }
  return refuses;
}

int main(void) {
  picnic_named_backend backends[PICNIC_MAX_BACKENDS];
  const size_t count = picnic_native_backends(backends);
  for (size_t i = 0; picnic_lattice_name_at(i); i++) {
    if (!refuses_misuse(picnic_lattice_name_at(i), backends[0].backend)) {
      printf("%s takes what it should not\n", picnic_lattice_name_at(i));
    }
  }
  for (size_t i = 0; i < count; i++) {
    if (agrees(backends[i].backend)) {
      printf("native-%s\n", backends[i].name);
    }
  }
  return 0;
}
