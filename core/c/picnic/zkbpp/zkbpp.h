/* ZKB++: the proof of the FS, UR and full sets (format.md, section 4). */
#ifndef PICNIC_ZKBPP_ZKBPP_H
#define PICNIC_ZKBPP_ZKBPP_H

#include "picnic/statement.h"

size_t zkbpp_max_signature_bytes(const picnic_set *set);

/* Takes from `space` what signing or verifying would. */
void zkbpp_measure(const picnic_set *set, proof_role role, arena *space);

/* Returns the signature's length. The caller wipes `space`. */
size_t zkbpp_sign(const statement *claim, picnic_bytes entropy, arena *space, uint8_t *signature);

/* With `pending` it stops before the challenge hash, and true says only that it came that far. */
bool zkbpp_verify(const statement *claim, picnic_bytes signature, arena *space,
                  picnic_pending *pending);

#endif
