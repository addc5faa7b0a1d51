#include "lattice/bcns/exchange.h"

static uint32_t *copy_polynomial(picnic_room from, arena *space) {
  return memcpy(arena_take(space, BCNS_POLYNOMIAL_BYTES), from.data, BCNS_POLYNOMIAL_BYTES);
}

static bcns_multiplier multiplier_of(const uint32_t *small, const picnic_lattice_call *call,
                                     picnic_room tables, arena *space) {
  bcns_multiplier multiplier;
  bcns_start_multiplier(&multiplier, call->kernels, (const bcns_tables *)tables.data, small, space);
  return multiplier;
}

picnic_status bcns_keygen(const picnic_lattice_call *call, arena *space) {
  enum { SECRET_KEY, PUBLIC_KEY, TABLES, A, SEED };
  const picnic_room *const buffers = call->buffers;
  const uint8_t *const seed = buffers[SEED].data;

  const uint32_t *const s = bcns_sample(call->kernels, seed, space);
  uint32_t *const b = bcns_sample(call->kernels, seed + BCNS_SAMPLE_BYTES, space);
  const bcns_multiplier times_s = multiplier_of(s, call, buffers[TABLES], space);
  bcns_add_product(&times_s, b, buffers[A].data);

  memcpy(buffers[SECRET_KEY].data, s, BCNS_POLYNOMIAL_BYTES);
  memcpy(buffers[PUBLIC_KEY].data, b, BCNS_POLYNOMIAL_BYTES);
  return PICNIC_OK;
}

picnic_status bcns_encapsulate(const picnic_lattice_call *call, arena *space) {
  enum { CIPHER_TEXT, SHARED_SECRET, TABLES, A, PUBLIC_KEY, COINS };
  const picnic_room *const buffers = call->buffers;
  const uint8_t *const coins = buffers[COINS].data;
  uint8_t *const cipher_text = buffers[CIPHER_TEXT].data;
  const uint8_t *const b = (const uint8_t *)copy_polynomial(buffers[PUBLIC_KEY], space);
  if (bcns_is_noise(b)) {
    return PICNIC_MALFORMED_KEY;
  }

  const uint32_t *const s1 = bcns_sample(call->kernels, coins, space);
  uint32_t *const b1 = bcns_sample(call->kernels, coins + BCNS_SAMPLE_BYTES, space);
  uint32_t *const v = bcns_sample(call->kernels, coins + 2 * BCNS_SAMPLE_BYTES, space);
  const bcns_multiplier times_s1 = multiplier_of(s1, call, buffers[TABLES], space);
  bcns_add_product(&times_s1, b1, buffers[A].data);
  bcns_add_product(&times_s1, v, b);

  memcpy(cipher_text, b1, BCNS_POLYNOMIAL_BYTES);
  bcns_round(buffers[SHARED_SECRET].data, cipher_text + BCNS_POLYNOMIAL_BYTES, v,
             coins + 3 * BCNS_SAMPLE_BYTES);
  return PICNIC_OK;
}

picnic_status bcns_decapsulate(const picnic_lattice_call *call, arena *space) {
  enum { SHARED_SECRET, TABLES, CIPHER_TEXT, SECRET_KEY };
  const picnic_room *const buffers = call->buffers;
  const uint8_t *const cipher_text = buffers[CIPHER_TEXT].data;
  const uint32_t *const s = copy_polynomial(buffers[SECRET_KEY], space);
  if (!bcns_is_noise((const uint8_t *)s)) {
    return PICNIC_MALFORMED_KEY;
  }

  uint32_t *const w = memset(arena_take(space, BCNS_POLYNOMIAL_BYTES), 0, BCNS_POLYNOMIAL_BYTES);
  const bcns_multiplier times_s = multiplier_of(s, call, buffers[TABLES], space);
  bcns_add_product(&times_s, w, cipher_text);
  bcns_reconcile(buffers[SHARED_SECRET].data, w, cipher_text + BCNS_POLYNOMIAL_BYTES);
  return PICNIC_OK;
}

picnic_status bcns_sample_alone(const picnic_lattice_call *call, arena *space) {
  enum { NOISE, RANDOM };
  const uint32_t *const noise = bcns_sample(call->kernels, call->buffers[RANDOM].data, space);
  memcpy(call->buffers[NOISE].data, noise, BCNS_POLYNOMIAL_BYTES);
  return PICNIC_OK;
}

picnic_status bcns_add_product_alone(const picnic_lattice_call *call, arena *space) {
  enum { SUM, TABLES, POLYNOMIAL, SMALL };
  const picnic_room *const buffers = call->buffers;
  uint32_t *const sum = copy_polynomial(buffers[SUM], space);
  const uint32_t *const small = copy_polynomial(buffers[SMALL], space);
  const bcns_multiplier multiplier = multiplier_of(small, call, buffers[TABLES], space);
  bcns_add_product(&multiplier, sum, buffers[POLYNOMIAL].data);
  memcpy(buffers[SUM].data, sum, BCNS_POLYNOMIAL_BYTES);
  return PICNIC_OK;
}

picnic_status bcns_round_alone(const picnic_lattice_call *call, arena *space) {
  enum { KEY, HINTS, V, DOUBLING };
  const picnic_room *const buffers = call->buffers;
  bcns_round(buffers[KEY].data, buffers[HINTS].data, copy_polynomial(buffers[V], space),
             buffers[DOUBLING].data);
  return PICNIC_OK;
}

picnic_status bcns_reconcile_alone(const picnic_lattice_call *call, arena *space) {
  enum { KEY, W, HINTS };
  const picnic_room *const buffers = call->buffers;
  bcns_reconcile(buffers[KEY].data, copy_polynomial(buffers[W], space), buffers[HINTS].data);
  return PICNIC_OK;
}
