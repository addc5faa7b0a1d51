/* Step 2: the tapes fix a mask on every S-box input, and so on the key and on every S-box output.
 * The aux party's gate bits are chosen to carry the one kind of mask to the other
 * (format.md, section 5). */
#include "lowmc/inverse.h"
#include "lowmc/sbox.h"
#include "picnic/kkw/steps.h"

static void multiply(const kkw_proof *proof, wire *product, bit_matrix matrix, const wire *inputs) {
  memset(product, 0, matrix.rows * sizeof(wire));
  proof->claim->backend->add_product(product, &matrix, inputs, 1, proof->circuit.scratch);
}

/* All parties' gate bits must add up to sbox(input mask) ^ output mask. */
static NEVER_INLINE void correct_gates(const kkw_proof *proof, size_t round) {
  const picnic_set *set = proof->claim->set;
  const kkw_circuit *circuit = &proof->circuit;
  const size_t n = set->cipher.block_bits;
  const wire *const input_masks = circuit->tape_sum + tape_masks(set, round);
  const wire *const output_masks = circuit->sbox_outputs;
  wire *const aux = circuit->gates + round * n;

  /* The other parties' gate bits. */
  memcpy(aux, circuit->tape_sum + tape_gates(set, round), n * sizeof(wire));
  add_wires(aux, circuit->tape + tape_gates(set, round), n);

  for (size_t box = 0; box < n; box += SBOX_BITS) {
    for (size_t word = 0; word < WIRE_WORDS; word++) {
      uint64_t inputs[SBOX_BITS];
      uint64_t products[SBOX_BITS];
      uint64_t outputs[SBOX_BITS];
      load_box(inputs, input_masks + box, 1, word);
      sbox_products(products, inputs);
      sbox_outputs(outputs, inputs, products);
      UNROLL
      for (size_t gate = 0; gate < SBOX_BITS; gate++) {
        const size_t output = gate_output(gate);
        aux[box + gate].words[word] ^= outputs[output] ^ output_masks[box + output].words[word];
      }
    }
  }
}

static void preprocess_lanes(const kkw_proof *proof, const slicer *lanes) {
  const picnic_set *set = proof->claim->set;
  const lowmc_circuit *cipher = &proof->claim->constants->circuit;
  const kkw_circuit *circuit = &proof->circuit;
  const size_t n = set->cipher.block_bits;
  kkw_slice_tapes(proof, lanes);

  /* km = K[0]^-1 * m[1] */
  multiply(proof, circuit->key, lowmc_inverse_key_matrix(cipher), circuit->tape_sum);
  multiply(proof, circuit->rows, lowmc_key_matrix(cipher), circuit->key);
  for (size_t round = 0; round < set->cipher.rounds; round++) {
    /* o[i] = L[i-1]^-1 * (m[i+1] ^ K[i] * km), where the ciphertext has no mask. */
    wire *const next_state = circuit->rows + (round + 1) * n;
    if (round + 1 < set->cipher.rounds) {
      add_wires(next_state, circuit->tape_sum + tape_masks(set, round + 1), n);
    }
    multiply(proof, circuit->sbox_outputs, lowmc_inverse_round_matrix(cipher, round), next_state);
    correct_gates(proof, round);
  }
  unslice(lanes, proof->aux, circuit->gates, lowmc_gates(&set->cipher));
  unslice(lanes, proof->masked_keys, circuit->key, n);
}

void kkw_preprocess(const kkw_proof *proof, selection repetitions) {
  for (size_t first = 0; first < repetitions.count; first += WIRE_LANES) {
    const slicer lanes = {proof->claim->backend, subselection(repetitions, first, WIRE_LANES), 1};
    preprocess_lanes(proof, &lanes);
  }
}
