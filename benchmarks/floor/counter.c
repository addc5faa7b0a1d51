/* Prints, as JSON by set id, how many permutations signing and verifying a 32-byte message take:
 * those in batches, one for each item, and those of hashes that have no siblings. */
#include <stdio.h>
#include <stdlib.h>

#include "backend/backend.h"
#include "picnic/sets.h"

static size_t single_count;
static size_t lanes_count;

static void count_single(uint64_t state[KECCAK_WORDS]) {
  single_count++;
  picnic_backend_portable.keccak(state);
}

static void count_lanes(size_t rate, const string_array *outputs, const selection *batch,
                        const hash_field *fields, size_t field_count, passenger *rider) {
  size_t input_length = 0;
  for (size_t i = 0; i < field_count; i++) {
    input_length += fields[i].length;
  }
  lanes_count += batch->count * (input_length / rate + divide_up(outputs->length, rate));
  picnic_backend_portable.shake_batch(rate, outputs, batch, fields, field_count, rider);
}

static picnic_bytes read_message(const void *source, size_t index) {
  static const uint8_t message[32];
  (void)source;
  return (picnic_bytes){message, index == 0 ? sizeof message : 0};
}

static void report(const char *operation, picnic_status status, const char *separator) {
  if (status != PICNIC_OK) {
    exit(EXIT_FAILURE);
  }
  printf("\"%s\": {\"single\": %zu, \"lanes\": %zu}%s", operation, single_count, lanes_count,
         separator);
  single_count = lanes_count = 0;
}

static void count_set(const picnic_set *set, const picnic_backend *backend) {
  picnic_constants *constants = aligned_alloc(PICNIC_ALIGNMENT, picnic_constants_bytes(set));
  void *workspace = aligned_alloc(PICNIC_ALIGNMENT, picnic_workspace_bytes(set));
  uint8_t *signature = malloc(picnic_max_signature_bytes(set));
  if (!constants || !workspace || !signature) {
    exit(EXIT_FAILURE);
  }
  const picnic_resources resources = {backend, constants, workspace};
  const picnic_message message = {.read = read_message};
  uint8_t key[PICNIC_MAX_SECRET_KEY_BYTES] = {0};
  const uint8_t entropy[PICNIC_MAX_ENTROPY_BYTES] = {0};
  if (picnic_derive_constants(constants, set, &picnic_backend_portable, workspace) != PICNIC_OK ||
      picnic_complete_key(&resources, key) != PICNIC_OK) {
    exit(EXIT_FAILURE);
  }

  size_t length = 0;
  report("sign",
         picnic_sign(&resources, signature, &length, &message,
                     (picnic_bytes){key, picnic_secret_key_bytes(set)},
                     (picnic_bytes){entropy, 2 * set->seed_bytes}),
         ", ");
  /* The public key is the id and the end of the secret key. */
  key[set->block_bytes] = set->id;
  report("verify",
         picnic_verify(&resources, (picnic_bytes){signature, length}, &message,
                       (picnic_bytes){key + set->block_bytes, picnic_public_key_bytes(set)}),
         "");
  free(signature);
  free(workspace);
  free(constants);
}

int main(void) {
  picnic_backend counting = picnic_backend_portable;
  counting.keccak = count_single;
  counting.shake_batch = count_lanes;
  for (unsigned id = 1; id <= PICNIC_MAX_SET_ID; id++) {
    printf("%s\"%u\": {", id == 1 ? "{" : ", ", id);
    count_set(picnic_find_set(id), &counting);
    printf("}");
  }
  printf("}\n");
  return EXIT_SUCCESS;
}
