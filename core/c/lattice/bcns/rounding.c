/* The ranges are those of the authors' code. They differ from the paper's formulas for about one
 * coefficient in 2^32. */
#include "lattice/bcns/rounding.h"

#include "base/secrets.h"

/* 1 or 0. All three are signed numbers far from overflow, and the range includes its ends. */
ALWAYS_INLINE uint64_t is_within(uint64_t value, uint64_t first, uint64_t last) {
  uint64_t margins = (value - first) | (last - value);
  FORGET(margins);
  return ~margins >> 63;
}

void bcns_round(uint8_t *key, uint8_t *hints, const uint32_t *v, const uint8_t *doubling) {
  for (size_t byte = 0; byte < BCNS_BITS_BYTES; byte++) {
    uint64_t random = doubling[2 * byte] | (uint64_t)doubling[2 * byte + 1] << 8;
    uint64_t key_bits = 0;
    uint64_t hint_bits = 0;
    UNROLL
    for (size_t bit = 0; bit < 8; bit++, random >>= 2) {
      const uint64_t value = v[8 * byte + bit];
      const uint64_t doubled = 2 * value + (random & 1) - ((random >> 1) & 1);
      const uint64_t hint =
          is_within(doubled, 2147483648, 4294967295) | is_within(doubled, 6442450942, 8589934590);
      hint_bits |= hint << bit;
      key_bits |= is_within(value, 1073741824, 3221225471) << bit;
    }
    key[byte] = (uint8_t)key_bits;
    hints[byte] = (uint8_t)hint_bits;
  }
}

void bcns_reconcile(uint8_t *key, const uint32_t *w, const uint8_t *hints) {
  for (size_t byte = 0; byte < BCNS_BITS_BYTES; byte++) {
    uint64_t without_hint = 0;
    uint64_t with_hint = 0;
    UNROLL
    for (size_t bit = 0; bit < 8; bit++) {
      const uint64_t doubled = 2 * (uint64_t)w[8 * byte + bit];
      without_hint |= is_within(doubled, 3221225472, 7516192766) << bit;
      with_hint |= is_within(doubled, 1073741824, 5368709118) << bit;
    }
    key[byte] = (uint8_t)(without_hint ^ (hints[byte] & (without_hint ^ with_hint)));
  }
}
