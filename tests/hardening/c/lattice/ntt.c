/* The coefficients count as secret. The sizes cover each way that memory is laid out. */
#include "probe.h"

#include "lattice/ntt/table.h"

enum { Q = 2013265921, GENERATOR = 31, MAX_N = 16384, MAX_BYTES = MAX_N * COEFFICIENT_BYTES };
enum { MAX_SECRET_N = 128 };

static probe_buffer make_table(const lattice_probe *probe, uint8_t *table, size_t n, uint32_t root,
                               ntt_reduction reduction) {
  uint32_t parameters[] = {Q, root, reduction};
  const probe_buffer buffers[] = {{table, NTT_TABLE_BYTES(n), false},
                                  {parameters, sizeof parameters, false}};
  CHECK(probe_call(probe, "ntt_table", buffers, COUNT_OF(buffers)) == PICNIC_OK);
  probe_short_buffers(probe, "ntt_table", buffers, COUNT_OF(buffers));
  return (probe_buffer){table, NTT_TABLE_BYTES(n), false};
}

static void expect_success(const lattice_probe *probe, const char *operation,
                           const probe_buffer *buffers, size_t count) {
  /* Only where there is a spare buffer, as an empty one cannot be made shorter. */
  if (buffers[1].length > 0) {
    probe_short_buffers(probe, operation, buffers, count);
  }
  CHECK(probe_call(probe, operation, buffers, count) == PICNIC_OK);
}

/* A product is the same in one operation and in its steps. */
static void exercise_size(const lattice_probe *probe, unsigned levels, ntt_reduction reduction) {
  static uint8_t tables[2][NTT_TABLE_BYTES(MAX_N)];
  static uint8_t polynomials[4][MAX_BYTES];
  static uint8_t spare_bytes[2 * MAX_BYTES];
  const size_t n = (size_t)1 << levels;
  const size_t bytes = n * COEFFICIENT_BYTES;
  const ntt_modulus modulus = ntt_modulus_of(Q);
  const uint32_t root = ntt_power(GENERATOR, (Q - 1) / 2 >> levels, modulus);
  const probe_buffer forward = make_table(probe, tables[0], n, root, reduction);
  const probe_buffer back = make_table(probe, tables[1], n, ntt_invert(root, modulus), reduction);
  /* The search for a long secret is slow, so long polynomials get one call with a secret. */
  const bool is_secret = n <= MAX_SECRET_N;
  const probe_buffer a = {polynomials[0], bytes, is_secret};
  const probe_buffer b = {polynomials[1], bytes, is_secret};
  const probe_buffer product = {polynomials[2], bytes, is_secret};
  const probe_buffer values = {polynomials[3], bytes, is_secret};
  const probe_buffer spare = {spare_bytes, n == MAX_N ? 2 * bytes : 0, false};
  fill_random(a.data, bytes);
  fill_random(b.data, bytes);

  expect_success(probe, "ntt_product", (probe_buffer[]){product, spare, a, b, forward, back}, 6);
  const probe_buffer with_secret[] = {product, spare, {a.data, bytes, true}, b, forward, back};
  CHECK(probe_call(probe, "ntt_product", with_secret, COUNT_OF(with_secret)) == PICNIC_OK);
  expect_success(probe, "ntt_forward", (probe_buffer[]){values, spare, a, forward}, 4);
  expect_success(probe, "ntt_forward", (probe_buffer[]){a, spare, b, forward}, 4);
  expect_success(probe, "ntt_pointwise", (probe_buffer[]){b, spare, values, a, forward}, 5);
  expect_success(probe, "ntt_inverse", (probe_buffer[]){a, spare, b, back}, 4);
  CHECK(memcmp(a.data, product.data, bytes) == 0);
  for (size_t i = 0; i < spare.length; i++) {
    CHECK(spare_bytes[i] == 0);
  }
}

void exercise_ntt(const lattice_probe *probe) {
  static const unsigned levels[] = {0, 1, 5, 6, 7, 13, 14};
  for (size_t i = 0; i < COUNT_OF(levels); i++) {
    exercise_size(probe, levels[i], NTT_BARRETT);
    exercise_size(probe, levels[i], NTT_MONTGOMERY);
  }
}
