/* An exchange with each of NewHope's KEMs, and then a damaged ciphertext. */
#include <stdio.h>

#include "probe.h"

enum { SECRET_BYTES = 32, MAX_BYTES = 3680 };

typedef struct {
  const char *name;
  size_t seed_bytes;
  size_t public_key_bytes;
  size_t secret_key_bytes;
  size_t ciphertext_bytes;
} scheme;

static const scheme schemes[] = {
    {"newhope512", 64, 928, 1888, 1120},
    {"newhope1024", 64, 1824, 3680, 2208},
    {"newhope512cpa", 32, 928, 896, 1088},
    {"newhope1024cpa", 32, 1824, 1792, 2176},
};

static void call(const lattice_probe *probe, const scheme *kem, const char *action,
                 const probe_buffer *buffers, size_t count) {
  char operation[64];
  CHECK(snprintf(operation, sizeof operation, "%s_%s", kem->name, action) > 0);
  probe_short_buffers(probe, operation, buffers, count);
  CHECK(probe_call(probe, operation, buffers, count) == PICNIC_OK);
}

static void exercise(const lattice_probe *probe, const scheme *kem) {
  /* Random outputs too, since zeros would be found on any wiped stack. */
  struct {
    uint8_t seed[2 * SECRET_BYTES];
    uint8_t coins[SECRET_BYTES];
    uint8_t secret_key[MAX_BYTES];
    uint8_t public_key[MAX_BYTES];
    uint8_t ciphertext[MAX_BYTES];
    uint8_t sent[SECRET_BYTES];
    uint8_t received[SECRET_BYTES];
  } bytes;
  fill_random((uint8_t *)&bytes, sizeof bytes);
  const probe_buffer secret_key = {bytes.secret_key, kem->secret_key_bytes, true};
  const probe_buffer public_key = {bytes.public_key, kem->public_key_bytes, false};
  const probe_buffer ciphertext = {bytes.ciphertext, kem->ciphertext_bytes, false};

  const probe_buffer keygen[] = {secret_key, public_key, {bytes.seed, kem->seed_bytes, true}};
  call(probe, kem, "keygen", keygen, COUNT_OF(keygen));

  const probe_buffer encapsulate[] = {
      ciphertext, {bytes.sent, SECRET_BYTES, true}, public_key, {bytes.coins, SECRET_BYTES, true}};
  call(probe, kem, "encapsulate", encapsulate, COUNT_OF(encapsulate));

  const probe_buffer decapsulate[] = {{bytes.received, SECRET_BYTES, true}, ciphertext, secret_key};
  call(probe, kem, "decapsulate", decapsulate, COUNT_OF(decapsulate));
  CHECK(memcmp(bytes.sent, bytes.received, SECRET_BYTES) == 0);

  bytes.ciphertext[0] ^= 0xFF;
  call(probe, kem, "decapsulate", decapsulate, COUNT_OF(decapsulate));
  CHECK(memcmp(bytes.sent, bytes.received, SECRET_BYTES) != 0);
}

void exercise_newhope(const lattice_probe *probe) {
  for (size_t i = 0; i < COUNT_OF(schemes); i++) {
    exercise(probe, &schemes[i]);
  }
}
