/* Step 3: the parties run LowMC on the masked key (format.md, section 5).
 *
 * A broadcast is linear in the party's tape. So the cipher runs once, on the sum of all tapes,
 * and each party's broadcasts then follow from the masked S-box inputs alone. */
#include "base/secrets.h"
#include "lowmc/sbox.h"
#include "picnic/kkw/steps.h"

void kkw_mask_key(const kkw_proof *proof) {
  for (size_t t = 0; t < proof->claim->set->repetitions; t++) {
    uint8_t *const masked_key = string_at(proof->masked_keys, t);
    xor_bytes(masked_key, masked_key, proof->claim->key.secret, proof->masked_keys.length);
  }
}

/* What the holder of `tape` broadcasts in one round: (v AND mw) ^ (w AND mv) ^ q for each gate. */
static NEVER_INLINE void broadcast(const kkw_proof *proof, const wire *tape, size_t round) {
  const picnic_set *set = proof->claim->set;
  const size_t n = set->cipher.block_bits;
  const wire *restrict const state = proof->circuit.rows + round * n;
  const wire *restrict const masks = tape + tape_masks(set, round);
  const wire *restrict const gate_bits = tape + tape_gates(set, round);
  wire *restrict const broadcasts = proof->circuit.gates + round * n;
  for (size_t box = 0; box < n; box += SBOX_BITS) {
    UNROLL
    for (size_t gate = 0; gate < SBOX_BITS; gate++) {
      const size_t v = box + gate_left(gate);
      const size_t w = box + gate_right(gate);
      UNROLL
      for (size_t word = 0; word < WIRE_WORDS; word++) {
        broadcasts[box + gate].words[word] = (state[v].words[word] & masks[w].words[word]) ^
                                             (state[w].words[word] & masks[v].words[word]) ^
                                             gate_bits[box + gate].words[word];
      }
    }
  }
}

/* Each AND is corrected by the sum of the broadcasts. */
static NEVER_INLINE void masked_sboxes(const kkw_proof *proof, size_t round) {
  const kkw_circuit *circuit = &proof->circuit;
  const size_t n = proof->claim->set->cipher.block_bits;
  broadcast(proof, circuit->tape_sum, round);
  for (size_t box = 0; box < n; box += SBOX_BITS) {
    for (size_t word = 0; word < WIRE_WORDS; word++) {
      uint64_t inputs[SBOX_BITS];
      uint64_t products[SBOX_BITS];
      uint64_t outputs[SBOX_BITS];
      load_box(inputs, circuit->rows + round * n + box, 1, word);
      sbox_products(products, inputs);
      UNROLL
      for (size_t gate = 0; gate < SBOX_BITS; gate++) {
        products[gate] ^= circuit->gates[round * n + box + gate].words[word];
      }
      sbox_outputs(outputs, inputs, products);
      store_box(circuit->sbox_outputs + box, 1, word, outputs);
    }
  }
}

static void run_cipher(const kkw_proof *proof, const slicer *lanes) {
  const statement *claim = proof->claim;
  const lowmc_circuit *cipher = &claim->constants->circuit;
  const kkw_circuit *circuit = &proof->circuit;
  const size_t n = cipher->shape.block_bits;

  wire all_lanes;
  memset(&all_lanes, 0xFF, sizeof all_lanes);
  lowmc_spread_public_terms(circuit->rows, 1, &claim->trace, &cipher->shape, &all_lanes);
  slice(lanes, circuit->key, proof->masked_keys);
  const bit_matrix key_matrix = lowmc_key_matrix(cipher);
  claim->backend->add_product(circuit->rows, &key_matrix, circuit->key, 1, circuit->scratch);
  for (size_t round = 0; round < cipher->shape.rounds; round++) {
    masked_sboxes(proof, round);
    const bit_matrix matrix = lowmc_round_matrix(cipher, round);
    claim->backend->add_product(circuit->rows + (round + 1) * n, &matrix, circuit->sbox_outputs, 1,
                                circuit->scratch);
  }
}

static bool ends_in_ciphertext(const kkw_proof *proof, const slicer *lanes) {
  const picnic_set *set = proof->claim->set;
  /* These repetitions' sums are on the wires by now, so their strings are free. */
  const string_array results = proof->circuit.partial_sums;
  unslice(lanes, results, proof->circuit.rows + lowmc_gates(&set->cipher), set->cipher.block_bits);
  bool all_match = true;
  for (size_t i = 0; i < lanes->batch.count; i++) {
    all_match &= equal_bytes(string_at(results, lanes->batch.items[i]),
                             proof->claim->key.ciphertext, set->block_bytes);
  }
  /* For a signer this is true unless the hardware failed. */
  DECLASSIFY(&all_match, sizeof all_match);
  return all_match;
}

static void record_broadcasts(const kkw_proof *proof, const slicer *lanes, size_t party) {
  const lowmc_shape *cipher = &proof->claim->set->cipher;
  slice(lanes, proof->circuit.tape, proof->tapes[party]);
  for (size_t round = 0; round < cipher->rounds; round++) {
    broadcast(proof, proof->circuit.tape, round);
  }
  unslice(lanes, broadcasts_of(proof, party), proof->circuit.gates, lowmc_gates(cipher));
}

bool kkw_run_online(const kkw_proof *proof, selection repetitions) {
  kkw_apply_aux(proof, repetitions);
  bool all_match = true;
  for (size_t first = 0; first < repetitions.count; first += WIRE_LANES) {
    const slicer lanes = {proof->claim->backend, subselection(repetitions, first, WIRE_LANES), 1};
    kkw_slice_tapes(proof, &lanes);
    run_cipher(proof, &lanes);
    all_match &= ends_in_ciphertext(proof, &lanes);
    for (size_t party = 0; party < KKW_PARTIES; party++) {
      record_broadcasts(proof, &lanes, party);
    }
  }
  return all_match;
}
