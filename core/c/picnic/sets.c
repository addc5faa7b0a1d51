#include "picnic/sets.h"

#define SET(set_id, system, n, s, r, security_bits, t, u, nodes)                                   \
  [(set_id) - 1] = {                                                                               \
      .id = (set_id),                                                                              \
      .proof = (system),                                                                           \
      .instance = LOWMC_##n##_##r,                                                                 \
      .cipher = {.block_bits = (n), .sboxes = (s), .rounds = (r)},                                 \
      .repetitions = (t),                                                                          \
      .seed_bytes = (security_bits) / 8,                                                           \
      .digest_bytes = (security_bits) / 4,                                                         \
      .block_bytes = ((n) + 7) / 8,                                                                \
      .gate_bytes = (3 * (r) * (s) + 7) / 8,                                                       \
      .opened_repetitions = (u),                                                                   \
      .max_opening_nodes = (nodes),                                                                \
  }

static const picnic_set sets[PICNIC_MAX_SET_ID] = {
    SET(1, PROOF_FIAT_SHAMIR, 128, 10, 20, 128, 219, 0, 0), /* picnic-L1-FS */
    SET(2, PROOF_UNRUH, 128, 10, 20, 128, 219, 0, 0),       /* picnic-L1-UR */
    SET(3, PROOF_FIAT_SHAMIR, 192, 10, 30, 192, 329, 0, 0), /* picnic-L3-FS */
    SET(4, PROOF_UNRUH, 192, 10, 30, 192, 329, 0, 0),       /* picnic-L3-UR */
    SET(5, PROOF_FIAT_SHAMIR, 256, 10, 38, 256, 438, 0, 0), /* picnic-L5-FS */
    SET(6, PROOF_UNRUH, 256, 10, 38, 256, 438, 0, 0),       /* picnic-L5-UR */
    SET(7, PROOF_KKW, 129, 43, 4, 128, 250, 36, 99),        /* picnic3-L1 */
    SET(8, PROOF_KKW, 192, 64, 4, 192, 419, 52, 157),       /* picnic3-L3 */
    SET(9, PROOF_KKW, 255, 85, 4, 256, 601, 68, 212),       /* picnic3-L5 */
    SET(10, PROOF_FIAT_SHAMIR, 129, 43, 4, 128, 219, 0, 0), /* picnic-L1-full */
    SET(11, PROOF_FIAT_SHAMIR, 192, 64, 4, 192, 329, 0, 0), /* picnic-L3-full */
    SET(12, PROOF_FIAT_SHAMIR, 255, 85, 4, 256, 438, 0, 0), /* picnic-L5-full */
};

const picnic_set *picnic_find_set(unsigned id) {
  return id >= 1 && id <= PICNIC_MAX_SET_ID ? &sets[id - 1] : NULL;
}
