/* NewHope's operations. Their buffers are:
 *
 *   keygen       secret key, public key; seed
 *   encapsulate  ciphertext, shared secret; public key, coins
 *   decapsulate  shared secret; ciphertext, secret key
 *
 * The KEMs work on copies, so each of the caller's bytes is read or written just once. */
#include "lattice/operations.h"

#include "base/secrets.h"
#include "lattice/backend/backend.h"
#include "lattice/newhope/kem.h"
#include "lattice/newhope/rings.generated.h"

enum { MAX_BUFFERS = 4 };

typedef enum { KEYGEN, ENCAPSULATE, DECAPSULATE } action;

typedef struct {
  size_t outputs;
  /* Zero for a buffer that is not used. */
  size_t lengths[MAX_BUFFERS];
} buffer_layout;

static buffer_layout layout_of(const newhope_kem *kem, const newhope_ring *ring, action what) {
  const newhope_lengths bytes = kem->lengths(ring);
  const size_t public_key = newhope_public_key_bytes(ring);
  if (what == KEYGEN) {
    return (buffer_layout){2, {bytes.secret_key, public_key, bytes.seed}};
  }
  if (what == ENCAPSULATE) {
    return (buffer_layout){2,
                           {bytes.ciphertext, NEWHOPE_SEED_BYTES, public_key, NEWHOPE_SEED_BYTES}};
  }
  return (buffer_layout){1, {NEWHOPE_SEED_BYTES, bytes.ciphertext, bytes.secret_key}};
}

static NEVER_INLINE void run_on_copies(const newhope_context *context, const newhope_kem *kem,
                                       action what, const picnic_room *buffers, size_t outputs) {
  uint8_t *copies[MAX_BUFFERS];
  for (size_t i = 0; i < MAX_BUFFERS; i++) {
    copies[i] = newhope_take_bytes(context, buffers[i].length);
    if (i >= outputs) {
      copy_bytes(copies[i], buffers[i].data, buffers[i].length);
    }
  }
  if (what == KEYGEN) {
    kem->keygen(context, copies[0], copies[1], copies[2]);
  } else if (what == ENCAPSULATE) {
    kem->encapsulate(context, copies[0], copies[1], copies[2], copies[3]);
  } else {
    kem->decapsulate(context, copies[0], copies[1], copies[2]);
  }
  for (size_t i = 0; i < outputs; i++) {
    copy_bytes(buffers[i].data, copies[i], buffers[i].length);
  }
}

static NEVER_INLINE picnic_status run(const picnic_lattice_call *call, const newhope_kem *kem,
                                      const newhope_ring *ring, action what) {
  const buffer_layout layout = layout_of(kem, ring, what);
  for (size_t i = 0; i < MAX_BUFFERS; i++) {
    if (call->buffers[i].length != layout.lengths[i]) {
      return PICNIC_INVALID_ARGUMENT;
    }
  }
  arena space = {.memory = call->workspace};
  const newhope_context context = {
      .ring = ring,
      .kernels = &call->kernels->newhope,
      .shake128 = {call->backend, SHAKE128_RATE},
      .shake256 = {call->backend, SHAKE256_RATE},
      .space = &space,
  };
  run_on_copies(&context, kem, what, call->buffers, layout.outputs);
  arena_wipe(&space);
  wipe_stack();
  return PICNIC_OK;
}

#define DEFINE_SCHEME(name, kem, ring)                                                             \
  static picnic_status name##_keygen(const picnic_lattice_call *call) {                            \
    return run(call, &(kem), &(ring), KEYGEN);                                                     \
  }                                                                                                \
  static picnic_status name##_encapsulate(const picnic_lattice_call *call) {                       \
    return run(call, &(kem), &(ring), ENCAPSULATE);                                                \
  }                                                                                                \
  static picnic_status name##_decapsulate(const picnic_lattice_call *call) {                       \
    return run(call, &(kem), &(ring), DECAPSULATE);                                                \
  }

DEFINE_SCHEME(newhope512, newhope_cca, ring_512)
DEFINE_SCHEME(newhope1024, newhope_cca, ring_1024)
DEFINE_SCHEME(newhope512cpa, newhope_cpa, ring_512)
DEFINE_SCHEME(newhope1024cpa, newhope_cpa, ring_1024)

const picnic_lattice_operation newhope_operations[] = {
    {"newhope512_keygen", newhope512_keygen},
    {"newhope512_encapsulate", newhope512_encapsulate},
    {"newhope512_decapsulate", newhope512_decapsulate},
    {"newhope1024_keygen", newhope1024_keygen},
    {"newhope1024_encapsulate", newhope1024_encapsulate},
    {"newhope1024_decapsulate", newhope1024_decapsulate},
    {"newhope512cpa_keygen", newhope512cpa_keygen},
    {"newhope512cpa_encapsulate", newhope512cpa_encapsulate},
    {"newhope512cpa_decapsulate", newhope512cpa_decapsulate},
    {"newhope1024cpa_keygen", newhope1024cpa_keygen},
    {"newhope1024cpa_encapsulate", newhope1024cpa_encapsulate},
    {"newhope1024cpa_decapsulate", newhope1024cpa_decapsulate},
    {0},
};
