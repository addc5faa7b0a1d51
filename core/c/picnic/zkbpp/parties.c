/* Step 2: the parties run LowMC on their shares, with one repetition in each lane
 * (format.md, section 4).
 *
 * Two shares suffice. The verifier has only two, and the signer knows the plain value of every
 * wire, so its third share is that value plus the other two. A wire holds 128 repetitions: party
 * e in its first half, and party e + 1 in its second. */
#include "base/secrets.h"
#include "lowmc/sbox.h"
#include "lowmc/slicing.h"
#include "picnic/zkbpp/steps.h"

enum { SHARE_LANES = WIRE_LANES / ZKBPP_SHARES, SHARE_WORDS = WIRE_WORDS / ZKBPP_SHARES };

typedef void sbox_layer(const zkbpp_proof *proof, size_t first_gate, size_t width);

/* One party's share of the AND of v and w, without its random part. Index 1 is its neighbour. */
ALWAYS_INLINE uint64_t and_share(uint64_t v0, uint64_t w0, uint64_t v1, uint64_t w1) {
  return (v0 & w0) ^ (v0 & w1) ^ (v1 & w0);
}

/* For one word of lanes, replaces a box's inputs in `rows` by its outputs and completes its
 * gates. With the box's plain inputs, both parties' gates are computed; without, the second's
 * are taken as given. */
ALWAYS_INLINE void shared_sbox(wire *rows, wire *gates, size_t width, size_t word,
                               const uint64_t *plain) {
  uint64_t inputs[ZKBPP_SHARES][SBOX_BITS];
  uint64_t products[ZKBPP_SHARES][SBOX_BITS];
  UNROLL
  for (size_t share = 0; share < ZKBPP_SHARES; share++) {
    load_box(inputs[share], rows, width, share * SHARE_WORDS + word);
    load_box(products[share], gates, width, share * SHARE_WORDS + word);
  }
  UNROLL
  for (size_t gate = 0; gate < SBOX_BITS; gate++) {
    const size_t v = gate_left(gate);
    const size_t w = gate_right(gate);
    products[0][gate] ^= and_share(inputs[0][v], inputs[0][w], inputs[1][v], inputs[1][w]);
    if (plain) {
      const uint64_t third_v = plain[v] ^ inputs[0][v] ^ inputs[1][v];
      const uint64_t third_w = plain[w] ^ inputs[0][w] ^ inputs[1][w];
      products[1][gate] ^= and_share(inputs[1][v], inputs[1][w], third_v, third_w);
    }
  }
  UNROLL
  for (size_t share = 0; share < ZKBPP_SHARES; share++) {
    uint64_t outputs[SBOX_BITS];
    sbox_outputs(outputs, inputs[share], products[share]);
    store_box(rows, width, share * SHARE_WORDS + word, outputs);
    store_box(gates, width, share * SHARE_WORDS + word, products[share]);
  }
}

ALWAYS_INLINE void shared_sboxes(const zkbpp_proof *proof, size_t first_gate, size_t width,
                                 bool is_signer) {
  wire *restrict const rows = proof->wires.rows;
  wire *restrict const gates = proof->wires.gates;
  const size_t end = first_gate + lowmc_round_gates(&proof->claim->set->cipher);
  for (size_t gate = first_gate; gate < end; gate += SBOX_BITS) {
    uint64_t plain[SBOX_BITS];
    UNROLL
    for (size_t i = 0; i < SBOX_BITS; i++) {
      plain[i] = is_signer ? mask_of_bit(proof->claim->trace.sbox_inputs[gate + i]) : 0;
    }
    for (size_t box = gate * width; box < (gate + 1) * width; box++) {
      UNROLL
      for (size_t word = 0; word < SHARE_WORDS; word++) {
        shared_sbox(rows + box, gates + box, width, word, is_signer ? plain : NULL);
      }
    }
  }
}

static NEVER_INLINE void signer_sboxes(const zkbpp_proof *proof, size_t first_gate, size_t width) {
  shared_sboxes(proof, first_gate, width, true);
}

static NEVER_INLINE void verifier_sboxes(const zkbpp_proof *proof, size_t first_gate,
                                         size_t width) {
  shared_sboxes(proof, first_gate, width, false);
}

/* Puts the repetitions from `first` on in one column of the wires. Spare lanes repeat the last. */
static void load_inputs(const zkbpp_proof *proof, const slicer *lanes, size_t column,
                        size_t first) {
  const statement *claim = proof->claim;
  const zkbpp_wires *wires = &proof->wires;

  /* Only party 0 adds the plaintext and the round constants. */
  wire party_zero = {0};
  for (size_t lane = 0; lane < WIRE_LANES; lane++) {
    const size_t t = min_size(first + lane % SHARE_LANES, claim->set->repetitions - 1);
    const size_t view = view_index(t, proof->challenge[t] + lane / SHARE_LANES);
    wires->views[column][lane] = (uint16_t)view;
    xor_bit(party_zero.bytes, lane, view == view_index(t, 0));
  }
  lowmc_spread_public_terms(wires->rows + column, lanes->width, &claim->trace, &claim->set->cipher,
                            &party_zero);
  slice(lanes, wires->key + column, proof->key_shares);
  slice(lanes, wires->gates + column, proof->transcripts);
}

static void run_circuit(const zkbpp_proof *proof, sbox_layer *sboxes, size_t width) {
  const lowmc_circuit *circuit = &proof->claim->constants->circuit;
  const picnic_backend *backend = proof->claim->backend;
  const zkbpp_wires *wires = &proof->wires;
  const size_t round_gates = lowmc_round_gates(&circuit->shape);

  const bit_matrix key_matrix = lowmc_key_matrix(circuit);
  backend->add_product(wires->rows, &key_matrix, wires->key, width, wires->scratch);
  for (size_t round = 0; round < circuit->shape.rounds; round++) {
    sboxes(proof, round * round_gates, width);
    const bit_matrix matrix = lowmc_round_matrix(circuit, round);
    wire *const outputs = wires->rows + round * round_gates * width;
    backend->add_product(outputs + round_gates * width, &matrix, outputs, width, wires->scratch);
  }
}

/* `computed_shares` is for how many of the two parties the S-box layer computes the transcript. */
static void run_parties(const zkbpp_proof *proof, sbox_layer *sboxes, size_t computed_shares) {
  const picnic_set *set = proof->claim->set;
  const zkbpp_wires *wires = &proof->wires;
  const size_t gates = lowmc_gates(&set->cipher);
  for (size_t first = 0; first < set->repetitions; first += MAX_WIDTH * SHARE_LANES) {
    const size_t width = min_size(MAX_WIDTH, divide_up(set->repetitions - first, SHARE_LANES));
    slicer lanes = {.backend = proof->claim->backend, .width = width};
    for (size_t column = 0; column < width; column++) {
      lanes.batch = (selection){wires->views[column], WIRE_LANES};
      load_inputs(proof, &lanes, column, first + column * SHARE_LANES);
    }
    run_circuit(proof, sboxes, width);
    for (size_t column = 0; column < width; column++) {
      lanes.batch = (selection){wires->views[column], WIRE_LANES};
      unslice(&lanes, proof->outputs, wires->rows + gates * width + column, set->cipher.block_bits);
      lanes.batch.count = computed_shares * SHARE_LANES;
      unslice(&lanes, proof->transcripts, wires->gates + column, gates);
    }
  }
  zkbpp_complete_shares(proof, proof->outputs, proof->claim->key.ciphertext);
}

void zkbpp_run_all_parties(const zkbpp_proof *proof) {
  run_parties(proof, signer_sboxes, 2);
  zkbpp_complete_shares(proof, proof->transcripts, proof->claim->trace.products);
}

void zkbpp_run_opened_parties(const zkbpp_proof *proof) {
  run_parties(proof, verifier_sboxes, 1);
}
