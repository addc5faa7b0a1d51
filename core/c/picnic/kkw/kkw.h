/* The proof of Katz, Kolesnikov and Wang, which the picnic3 sets use (format.md, section 5). */
#ifndef PICNIC_KKW_KKW_H
#define PICNIC_KKW_KKW_H

#include "picnic/statement.h"

size_t kkw_max_signature_bytes(const picnic_set *set);

/* Takes from `space` what signing or verifying would. */
void kkw_measure(const picnic_set *set, proof_role role, arena *space);

/* Returns the signature's length, or 0 after a fault. The caller wipes `space`. */
size_t kkw_sign(const statement *claim, picnic_bytes entropy, arena *space, uint8_t *signature);

bool kkw_verify(const statement *claim, picnic_bytes signature, arena *space);

#endif
