/* Step 2: the parties run LowMC on their shares, with one repetition in each lane.
 *
 * Two shares suffice. The verifier has only two, and the signer knows the plain value of every
 * wire, so its third share is that value plus the other two. */
#include "base/secrets.h"
#include "lowmc/sbox.h"
#include "lowmc/slicing.h"
#include "picnic/zkbpp/steps.h"

typedef void sbox_layer(const zkbpp_proof *proof, size_t first_gate);

/* One party's share of the AND of v and w, without its random part. Index 1 is its neighbour. */
ALWAYS_INLINE uint64_t and_share(uint64_t v0, uint64_t w0, uint64_t v1, uint64_t w1) {
  return (v0 & w0) ^ (v0 & w1) ^ (v1 & w0);
}

/* Replaces a box's inputs in `rows` by its outputs, and completes its gates. With the box's
 * plain inputs, both parties' gates are computed; without, the second's are taken as given. */
ALWAYS_INLINE void shared_sbox(wire *restrict rows, wire *restrict gates, const uint64_t *plain) {
  for (size_t word = 0; word < WIRE_WORDS; word++) {
    uint64_t inputs[ZKBPP_SHARES][SBOX_BITS];
    uint64_t products[ZKBPP_SHARES][SBOX_BITS];
    UNROLL
    for (size_t i = 0; i < (size_t)SBOX_BITS * ZKBPP_SHARES; i++) {
      inputs[i % ZKBPP_SHARES][i / ZKBPP_SHARES] = rows[i].words[word];
      products[i % ZKBPP_SHARES][i / ZKBPP_SHARES] = gates[i].words[word];
    }
    UNROLL
    for (size_t gate = 0; gate < SBOX_BITS; gate++) {
      const size_t v = gate_left(gate);
      const size_t w = gate_right(gate);
      products[0][gate] ^= and_share(inputs[0][v], inputs[0][w], inputs[1][v], inputs[1][w]);
      gates[gate * ZKBPP_SHARES].words[word] = products[0][gate];
      if (plain) {
        const uint64_t third_v = plain[v] ^ inputs[0][v] ^ inputs[1][v];
        const uint64_t third_w = plain[w] ^ inputs[0][w] ^ inputs[1][w];
        products[1][gate] ^= and_share(inputs[1][v], inputs[1][w], third_v, third_w);
        gates[gate * ZKBPP_SHARES + 1].words[word] = products[1][gate];
      }
    }
    UNROLL
    for (size_t share = 0; share < ZKBPP_SHARES; share++) {
      uint64_t outputs[SBOX_BITS];
      sbox_outputs(outputs, inputs[share], products[share]);
      UNROLL
      for (size_t i = 0; i < SBOX_BITS; i++) {
        rows[i * ZKBPP_SHARES + share].words[word] = outputs[i];
      }
    }
  }
}

static NEVER_INLINE void signer_sboxes(const zkbpp_proof *proof, size_t first_gate) {
  const size_t end = first_gate + lowmc_round_gates(&proof->claim->set->cipher);
  for (size_t gate = first_gate; gate < end; gate += SBOX_BITS) {
    uint64_t plain[SBOX_BITS];
    UNROLL
    for (size_t i = 0; i < SBOX_BITS; i++) {
      plain[i] = mask_of_bit(proof->claim->trace.sbox_inputs[gate + i]);
    }
    shared_sbox(proof->wires.rows + gate * ZKBPP_SHARES, proof->wires.gates + gate * ZKBPP_SHARES,
                plain);
  }
}

static NEVER_INLINE void verifier_sboxes(const zkbpp_proof *proof, size_t first_gate) {
  const size_t end = first_gate + lowmc_round_gates(&proof->claim->set->cipher);
  for (size_t gate = first_gate; gate < end; gate += SBOX_BITS) {
    shared_sbox(proof->wires.rows + gate * ZKBPP_SHARES, proof->wires.gates + gate * ZKBPP_SHARES,
                NULL);
  }
}

/* Puts party e + share of each repetition from `first` on in a lane, and its inputs on wires. */
static slicer load_share(const zkbpp_proof *proof, size_t first, size_t share) {
  const statement *claim = proof->claim;
  const zkbpp_wires *wires = &proof->wires;
  const size_t count = min_size(WIRE_LANES, claim->set->repetitions - first);

  /* Only party 0 adds the plaintext and the round constants. */
  wire party_zero = {0};
  for (size_t lane = 0; lane < count; lane++) {
    const size_t t = first + lane;
    const size_t view = view_index(t, proof->challenge[t] + share);
    wires->views[share][lane] = (uint16_t)view;
    xor_bit(party_zero.bytes, lane, view == view_index(t, 0));
  }
  lowmc_spread_public_terms(wires->rows + share, ZKBPP_SHARES, &claim->trace, &claim->set->cipher,
                            &party_zero);

  const slicer lanes = {claim->backend, {wires->views[share], count}, ZKBPP_SHARES};
  slice(&lanes, wires->key + share, proof->key_shares);
  slice(&lanes, wires->gates + share, proof->transcripts);
  return lanes;
}

static void run_circuit(const zkbpp_proof *proof, sbox_layer *sboxes, size_t lanes) {
  const lowmc_circuit *circuit = &proof->claim->constants->circuit;
  const picnic_backend *backend = proof->claim->backend;
  const zkbpp_wires *wires = &proof->wires;
  const size_t round_gates = lowmc_round_gates(&circuit->shape);
  const wire_layout layout = {ZKBPP_SHARES, lanes, wires->scratch};

  const bit_matrix key_matrix = lowmc_key_matrix(circuit);
  backend->add_product(wires->rows, &key_matrix, wires->key, &layout);
  for (size_t round = 0; round < circuit->shape.rounds; round++) {
    sboxes(proof, round * round_gates);
    const bit_matrix matrix = lowmc_round_matrix(circuit, round);
    wire *const outputs = wires->rows + round * round_gates * ZKBPP_SHARES;
    backend->add_product(outputs + round_gates * ZKBPP_SHARES, &matrix, outputs, &layout);
  }
}

/* `computed_transcripts` is how many of the two the S-box layer computes. */
static void run_parties(const zkbpp_proof *proof, sbox_layer *sboxes, size_t computed_transcripts) {
  const picnic_set *set = proof->claim->set;
  const size_t gates = lowmc_gates(&set->cipher);
  wire *const output_wires = proof->wires.rows + gates * ZKBPP_SHARES;
  for (size_t first = 0; first < set->repetitions; first += WIRE_LANES) {
    const slicer lanes[ZKBPP_SHARES] = {load_share(proof, first, 0), load_share(proof, first, 1)};
    run_circuit(proof, sboxes, lanes[0].batch.count);
    for (size_t share = 0; share < ZKBPP_SHARES; share++) {
      unslice(&lanes[share], proof->outputs, output_wires + share, set->cipher.block_bits);
      if (share < computed_transcripts) {
        unslice(&lanes[share], proof->transcripts, proof->wires.gates + share, gates);
      }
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
