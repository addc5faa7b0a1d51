/* A verification that waits for its challenge hash, which then runs in lanes with others. */
#ifndef PICNIC_ZKBPP_PENDING_H
#define PICNIC_ZKBPP_PENDING_H

#include "picnic/zkbpp/proof.h"

/* Comes in place of step 4. The later steps are in interface/core.h. */
void zkbpp_save_pending(const zkbpp_proof *proof, picnic_pending *pending);

#endif
