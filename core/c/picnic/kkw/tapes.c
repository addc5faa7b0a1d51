/* Step 1: each party's seed gives its tape, which has a mask share and a gate bit for each S-box
 * input (format.md, section 5). */
#include "picnic/kkw/steps.h"

static void sum_tapes(const kkw_proof *proof) {
  const string_array sums = proof->circuit.partial_sums;
  /* The arena pads each array to whole wires, which lets it be added as one run of them. */
  const size_t count = divide_up(proof->claim->set->repetitions * sums.stride, sizeof(wire));
  memcpy(sums.data, proof->tapes[0].data, count * sizeof(wire));
  for (size_t party = 1; party < AUX_PARTY; party++) {
    add_wires((wire *)sums.data, (const wire *)proof->tapes[party].data, count);
  }
}

/* tape = XOF(seed || salt || u16(t) || u16(party), 2A) */
void kkw_derive_tapes(const kkw_proof *proof) {
  for (size_t party = 0; party < KKW_PARTIES; party++) {
    const size_t leaf = FIRST_PARTY_LEAF + party;
    const hash_field fields[] = {
        field_each(kkw_party_tree_seeds(proof, leaf)),
        field_shared(proof->salt, SALT_BYTES),
        field_index(),
        field_u16(party),
    };
    shake_batch(&proof->claim->xof, proof->tapes[party], kkw_select_known(proof, leaf), fields,
                COUNT_OF(fields));
  }
  sum_tapes(proof);
}

static void set_gate_bits(const picnic_set *set, uint8_t *tape, const uint8_t *gate_bits) {
  const size_t n = set->cipher.block_bits;
  for (size_t round = 0; round < set->cipher.rounds; round++) {
    copy_bits(tape, tape_gates(set, round), gate_bits, round * n, n);
  }
}

/* With zero for its mask shares, a party broadcasts its gate bits. */
void kkw_stand_in_for_hidden_parties(const kkw_proof *proof) {
  const picnic_set *set = proof->claim->set;
  uint8_t *const broadcasts = proof->circuit.gates->bytes;
  for (size_t i = 0; i < proof->opened.count; i++) {
    const size_t t = proof->opened.items[i];
    const string_array tapes = proof->tapes[proof->hidden_party[t]];
    copy_bytes(broadcasts, string_at(tapes, t), set->gate_bytes);
    memset(string_at(tapes, t), 0, tapes.stride);
    set_gate_bits(set, string_at(tapes, t), broadcasts);
  }
}

void kkw_apply_aux(const kkw_proof *proof, selection repetitions) {
  for (size_t i = 0; i < repetitions.count; i++) {
    const size_t t = repetitions.items[i];
    if (proof->hidden_party[t] != AUX_PARTY) {
      set_gate_bits(proof->claim->set, string_at(proof->tapes[AUX_PARTY], t),
                    string_at(proof->aux, t));
    }
  }
}

void kkw_slice_tapes(const kkw_proof *proof, const slicer *lanes) {
  const kkw_circuit *circuit = &proof->circuit;
  slice(lanes, circuit->tape, proof->tapes[AUX_PARTY]);
  slice(lanes, circuit->tape_sum, circuit->partial_sums);
  add_wires(circuit->tape_sum, circuit->tape, 8 * circuit->partial_sums.length);
}
