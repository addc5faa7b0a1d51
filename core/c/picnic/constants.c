#include "picnic/constants.h"

#include "base/secrets.h"
#include "hash/batch.h"
#include "lowmc/derive.h"
#include "lowmc/inverse.h"
#include "picnic/instances.generated.h"

static bool needs_inverses(const picnic_set *set) {
  return set->proof == PROOF_KKW;
}

static size_t matrix_bytes(const picnic_set *set) {
  const size_t inverse_words = needs_inverses(set) ? lowmc_inverse_words(&set->cipher) : 0;
  return (lowmc_circuit_words(&set->cipher) + inverse_words) * sizeof(uint32_t);
}

size_t picnic_constants_bytes(const picnic_set *set) {
  return round_up(sizeof(picnic_constants) + matrix_bytes(set), PICNIC_ALIGNMENT);
}

void measure_derivation(const picnic_set *set, arena *space) {
  lowmc_measure_derivation(&set->cipher, space);
  lowmc_measure_inversion(&set->cipher, space);
}

/* The hash of the hashes of four quarters, which run in lanes. */
static bool has_digest(uint32_t *matrices, size_t length, const uint8_t *expected,
                       const picnic_backend *backend) {
  static const uint16_t quarters[] = {0, 1, 2, 3};
  const selection all = {quarters, COUNT_OF(quarters)};
  const shake_function shake128 = {backend, SHAKE128_RATE};
  const hash_field input =
      field_each((string_array){(uint8_t *)matrices, length / all.count, length / all.count});
  uint8_t digests[COUNT_OF(quarters) * INSTANCE_DIGEST_BYTES];
  shake_batch(&shake128, (string_array){digests, INSTANCE_DIGEST_BYTES, INSTANCE_DIGEST_BYTES}, all,
              &input, 1);

  shake sponge;
  shake_start(&sponge, &shake128);
  shake_absorb(&sponge, digests, sizeof digests);
  shake_finish(&sponge, digests, INSTANCE_DIGEST_BYTES);
  return equal_bytes(digests, expected, INSTANCE_DIGEST_BYTES);
}

picnic_status picnic_derive_constants(picnic_constants *constants, const picnic_set *set,
                                      const picnic_backend *backend, void *workspace) {
  const instance_facts *facts = &instances[set->instance];
  uint32_t *const matrices = (uint32_t *)(constants + 1);
  *constants = (picnic_constants){.circuit = {set->cipher, matrices}};

  arena space = {.memory = workspace};
  lowmc_derive(&constants->circuit, &facts->landmarks, backend, &space);
  if (needs_inverses(set)) {
    lowmc_derive_inverses(&constants->circuit, &space);
  }
  const uint8_t *digest = needs_inverses(set) ? facts->digest_with_inverses : facts->digest;
  if (!has_digest(matrices, matrix_bytes(set), digest, backend)) {
    return PICNIC_BAD_CONSTANTS;
  }
  constants->set = set;
  return PICNIC_OK;
}
