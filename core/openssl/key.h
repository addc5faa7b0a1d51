/* What lies behind an EVP_PKEY. Whatever a key holds has been checked. */
#ifndef PROVIDER_KEY_H
#define PROVIDER_KEY_H

#include "host.h"
#include "library/der.h"

#define ALGORITHM_NAME "picnic"

/* Either half may be empty, but there is no secret one without the public one. */
typedef struct {
  const openssl_host *host;
  picnic_public_key public_half;
  picnic_secret_key secret_half;
} provider_key;

/* An empty key, in OpenSSL's secure heap if the program has one. */
provider_key *new_key(const openssl_host *host);

/* Wipes it. It may be NULL. */
void free_key(provider_key *key);

/* These leave the key empty if they fail. */
bool fill_public_key(provider_key *key, picnic_bytes public_key);
bool fill_secret_key(provider_key *key, picnic_bytes secret_key);

/* NULL for an empty key. */
const picnic_set *set_of_key(const provider_key *key);

picnic_bytes public_bytes(const provider_key *key);
picnic_bytes secret_bytes(const provider_key *key);

/* The structure that holds the most that an OSSL_KEYMGMT_SELECT mask asks for must be this one.
 * A mask of 0 asks for whatever there is. */
bool selects_structure(int selection, key_structure structure);

#endif
