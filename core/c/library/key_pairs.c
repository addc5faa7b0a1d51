#include "library/key_pairs.h"

#include <string.h>

#include "base/secrets.h"
#include "picnic/constants.h"

const picnic_set *set_named_by(picnic_bytes key) {
  return key.data && key.length > 0 ? picnic_find_set(key.data[0]) : NULL;
}

static picnic_public_key public_half_of(const uint8_t *secret_key, const picnic_set *set) {
  picnic_public_key public_key = {.data = {set->id}, .length = picnic_public_key_bytes(set)};
  memcpy(public_key.data + 1, secret_key + 1 + set->block_bytes, public_key.length - 1);
  /* This is what is published. */
  DECLASSIFY(public_key.data, public_key.length);
  return public_key;
}

picnic_status complete_key_pair(const picnic_resources *resources, picnic_secret_key *secret_key,
                                picnic_public_key *public_key) {
  const picnic_set *set = resources->constants->set;
  secret_key->length = picnic_secret_key_bytes(set);
  wipe(secret_key->data + secret_key->length, sizeof secret_key->data - secret_key->length);
  const picnic_status status = picnic_complete_key(resources, secret_key->data);
  if (status == PICNIC_OK) {
    *public_key = public_half_of(secret_key->data, set);
  }
  return status;
}

picnic_status keep_key_pair_if(picnic_status status, picnic_secret_key *secret_key,
                               picnic_public_key *public_key) {
  if (status != PICNIC_OK) {
    picnic_wipe(secret_key, sizeof *secret_key);
    picnic_wipe(public_key, sizeof *public_key);
  }
  return status;
}

picnic_status get_public_key(const picnic_resources *resources, picnic_public_key *public_key,
                             picnic_bytes secret_key) {
  const picnic_status status = picnic_check_key(resources, secret_key);
  if (status == PICNIC_OK) {
    *public_key = public_half_of(secret_key.data, resources->constants->set);
  }
  return status;
}
