/* Nothing here uses a division instruction, so that the core as a whole can be shown to have none.
 */
#include "lattice/ntt/table.h"

ntt_modulus ntt_modulus_of(uint32_t q) {
  ntt_modulus modulus = {.q = q, .inverse = q};
  /* An odd number is its own inverse to three bits, and each of Newton's steps doubles that. */
  for (int step = 0; step < 4; step++) {
    modulus.inverse *= 2 - q * modulus.inverse;
  }
  uint32_t remainder = 1;
  for (int bit = 0; bit < 64; bit++) {
    const uint32_t fits = 2 * remainder >= q;
    remainder = 2 * remainder - fits * q;
    modulus.reciprocal = 2 * modulus.reciprocal + fits;
  }
  return modulus;
}

ntt_factor ntt_barrett_factor(uint32_t value, ntt_modulus modulus) {
  const uint64_t estimate = (value * modulus.reciprocal) >> 32;
  const uint64_t remainder = ((uint64_t)value << 32) - estimate * modulus.q;
  return (ntt_factor){value, (uint32_t)estimate + (remainder >= modulus.q)};
}

static uint32_t product_mod(uint32_t a, uint32_t b, ntt_modulus modulus) {
  const uint64_t quotient = ((uint64_t)a * ntt_barrett_factor(b, modulus).companion) >> 32;
  const uint32_t remainder = a * b - (uint32_t)quotient * modulus.q;
  return remainder >= modulus.q ? remainder - modulus.q : remainder;
}

uint32_t ntt_power(uint32_t base, uint32_t exponent, ntt_modulus modulus) {
  uint32_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2) {
      result = product_mod(result, base, modulus);
    }
    base = product_mod(base, base, modulus);
  }
  return result;
}

uint32_t ntt_invert(uint32_t value, ntt_modulus modulus) {
  return ntt_power(value, modulus.q - 2, modulus);
}

static ntt_factor prepare_factor(uint32_t number, const ntt_header *header) {
  const ntt_factor barrett = ntt_barrett_factor(number, header->modulus);
  if (header->reduction == NTT_BARRETT) {
    return barrett;
  }
  /* What is left of number * 2^32 after the quotient. */
  const uint32_t value = 0 - barrett.companion * header->modulus.q;
  return (ntt_factor){value, value * header->modulus.inverse};
}

void ntt_fill_table(uint8_t *table, size_t n, ntt_modulus modulus, uint32_t root,
                    ntt_reduction reduction) {
  ntt_header header = {.modulus = modulus, .reduction = reduction};
  header.one = prepare_factor(1, &header);
  header.radix = prepare_factor(header.one.value, &header);
  header.n_inverse = prepare_factor(ntt_invert((uint32_t)n, modulus), &header);
  memcpy(table, &header, sizeof header);

  uint8_t *const twiddles = table + sizeof header;
  /* No pass reads entry 0. */
  store_coefficient(twiddles, 0, 0);
  store_coefficient(twiddles, n, 0);
  for (size_t residues = n / 2; residues > 0; residues /= 2) {
    const uint32_t square = product_mod(root, root, modulus);
    uint32_t power = root;
    for (size_t entry = residues; entry < 2 * residues; entry++) {
      const ntt_factor factor = prepare_factor(power, &header);
      store_coefficient(twiddles, entry, factor.value);
      store_coefficient(twiddles, n + entry, factor.companion);
      power = product_mod(power, square, modulus);
    }
    root = square;
  }
}
