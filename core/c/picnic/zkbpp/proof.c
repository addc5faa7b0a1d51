#include "picnic/zkbpp/proof.h"

#include "lowmc/slicing.h"

size_t zkbpp_blinded_view_bytes(const picnic_set *set, size_t party) {
  if (set->proof != PROOF_UNRUH) {
    return 0;
  }
  return set->seed_bytes + (party == LAST_PARTY ? set->block_bytes : 0) + set->gate_bytes;
}

size_t zkbpp_randomness_bytes(const picnic_set *set) {
  return ZKBPP_PARTIES * set->repetitions * set->seed_bytes + SALT_BYTES;
}

static void lay_out_wires(zkbpp_wires *wires, const lowmc_shape *cipher, arena *space) {
  const size_t rows = lowmc_gates(cipher) + round_up(cipher->block_bits, WORD_BITS);
  wires->key = arena_take_wires(space, cipher->block_bits, MAX_WIDTH);
  wires->gates = arena_take_wires(space, lowmc_gates(cipher), MAX_WIDTH);
  wires->rows = arena_take_wires(space, rows, MAX_WIDTH);
  wires->scratch = arena_take_wires(space, PRODUCT_SCRATCH_WIRES, MAX_WIDTH);
  for (size_t column = 0; column < MAX_WIDTH; column++) {
    wires->views[column] = arena_take(space, WIRE_LANES * sizeof(uint16_t));
  }
}

/* The verifier is done with a transcript once it is blinded, so G may overwrite it. That pays only
 * at level 5, where the blinded views far outgrow the wires. */
static bool blinds_in_place(const picnic_set *set, proof_role role) {
  return role == VERIFIER && set->proof == PROOF_UNRUH && 8 * set->seed_bytes == 256;
}

void zkbpp_lay_out(zkbpp_proof *proof, const picnic_set *set, proof_role role, arena *space) {
  const size_t views = ZKBPP_PARTIES * set->repetitions;
  proof->challenge = arena_take(space, set->repetitions);
  proof->known_items = arena_take(space, views * sizeof(uint16_t));
  uint8_t *const randomness = arena_take(space, zkbpp_randomness_bytes(set));
  proof->seeds = (string_array){randomness, set->seed_bytes, set->seed_bytes};
  proof->salt = randomness ? string_at(proof->seeds, views) : NULL;
  proof->key_shares = arena_take_strings(space, views, set->block_bytes);
  /* G starts as the digest of a seed, which must not reach the transcript. */
  const size_t lead = blinds_in_place(set, role) ? set->digest_bytes : 0;
  const string_array records = arena_take_strings(space, views, lead + set->gate_bytes);
  proof->transcripts = records.data ? substrings(records, lead, set->gate_bytes) : records;

  const size_t at_tapes = space->used;
  /* The last party's tape is written in whole words from where the others' gate bits start,
   * and so is the digest of its seed before it. */
  const size_t gate_room = round_up(max_size(set->gate_bytes, set->digest_bytes), WORD_BYTES);
  const size_t tape_room = set->block_bytes + gate_room;
  proof->tapes = arena_take_strings(space, views, tape_room);

  space->used = at_tapes;
  proof->outputs = arena_take_strings(space, views, set->block_bytes);
  const size_t shared = space->used;
  lay_out_wires(&proof->wires, &set->cipher, space);

  space->used = shared;
  proof->commitments = arena_take_strings(space, views, set->digest_bytes);
  proof->blinded_views =
      lead > 0 ? records
               : arena_take_strings(space, views, zkbpp_blinded_view_bytes(set, LAST_PARTY));
}

static void select_parties(zkbpp_proof *proof, size_t known_parties) {
  const size_t repetitions = proof->claim->set->repetitions;
  for (size_t party = 0; party < ZKBPP_PARTIES; party++) {
    uint16_t *const items = proof->known_items + party * repetitions;
    size_t count = 0;
    for (size_t t = 0; t < repetitions; t++) {
      items[count] = (uint16_t)t;
      count += (party + ZKBPP_PARTIES - proof->challenge[t]) % ZKBPP_PARTIES < known_parties;
    }
    proof->known[party] = (selection){items, count};
  }
}

void zkbpp_select_all_parties(zkbpp_proof *proof) {
  memset(proof->challenge, 0, proof->claim->set->repetitions);
  select_parties(proof, ZKBPP_PARTIES);
}

void zkbpp_select_opened_parties(zkbpp_proof *proof) {
  select_parties(proof, ZKBPP_SHARES);
}

hash_field zkbpp_hash_seeds(const zkbpp_proof *proof, const zkbpp_views *views, hash_prefix prefix,
                            string_array outputs) {
  const string_array digests = substrings(outputs, 0, proof->claim->set->digest_bytes);
  const hash_field fields[] = {
      field_byte((uint8_t)prefix),
      field_each(of_party(proof->seeds, views->party)),
  };
  shake_batch_with(views->rider, &proof->claim->xof, digests, views->repetitions, fields,
                   COUNT_OF(fields));
  return field_each(digests);
}

void zkbpp_complete_shares(const zkbpp_proof *proof, string_array shares, const uint8_t *value) {
  for (size_t t = 0; t < proof->claim->set->repetitions; t++) {
    const size_t e = proof->challenge[t];
    uint8_t *const third = view_string(shares, t, e + 2);
    xor_bytes(third, view_string(shares, t, e), view_string(shares, t, e + 1), shares.length);
    xor_bytes(third, third, value, shares.length);
  }
}
