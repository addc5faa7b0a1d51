/* Key pairs in the library's structures, on resources from an engine or from resources.h. */
#ifndef LIBRARY_KEY_PAIRS_H
#define LIBRARY_KEY_PAIRS_H

#include "interface/core.h"

/* The set that a key's first byte names, or NULL. */
const picnic_set *set_named_by(picnic_bytes key);

/* Makes a key pair of the random bytes in `secret_key`. */
CHECKED picnic_status complete_key_pair(const picnic_resources *resources,
                                        picnic_secret_key *secret_key,
                                        picnic_public_key *public_key);

/* Gives `status` back. Unless that is PICNIC_OK, it leaves empty whichever key is not NULL. */
CHECKED picnic_status keep_key_pair_if(picnic_status status, picnic_secret_key *secret_key,
                                       picnic_public_key *public_key);

CHECKED picnic_status get_public_key(const picnic_resources *resources,
                                     picnic_public_key *public_key, picnic_bytes secret_key);

#endif
