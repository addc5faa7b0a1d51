/* The signature: h || salt || seed opening || Merkle opening || a record for each opened
 * repetition (format.md, sections 5 and 6). One walk over its fields serves to measure, write and
 * read it. */
#include "picnic/kkw/kkw.h"
#include "picnic/kkw/steps.h"

typedef struct {
  /* At most one of these is set. With neither, the walk only measures. */
  uint8_t *output;
  const uint8_t *input;
  size_t position;
} cursor;

static void transfer(cursor *at, uint8_t *field, size_t length) {
  if (at->output) {
    copy_bytes(at->output + at->position, field, length);
  } else if (at->input) {
    copy_bytes(field, at->input + at->position, length);
  }
  at->position += length;
}

static void transfer_string(cursor *at, string_array strings, size_t index) {
  transfer(at, string_at(strings, index), strings.length);
}

/* The hidden commitments have their own cursor, because the verifier reads them later. */
static size_t walk(const kkw_proof *proof, cursor at, cursor commitments) {
  at.position = proof->claim->set->digest_bytes;
  transfer(&at, proof->salt, SALT_BYTES);
  for (size_t i = 0; i < proof->seed_opening.count; i++) {
    transfer_string(&at, proof->seeds, proof->seed_opening.items[i]);
  }
  for (size_t i = 0; i < proof->merkle_opening.count; i++) {
    transfer_string(&at, proof->merkle_digests, proof->merkle_opening.items[i]);
  }
  for (size_t i = 0; i < proof->opened.count; i++) {
    const size_t t = proof->opened.items[i];
    const size_t hidden = proof->hidden_party[t];
    for (size_t node = FIRST_PARTY_LEAF + hidden; node > 0; node = parent_of(node)) {
      transfer_string(&at, kkw_party_tree_seeds(proof, sibling_of(node)), t);
    }
    if (hidden != AUX_PARTY) {
      transfer_string(&at, proof->aux, t);
    }
    transfer_string(&at, proof->masked_keys, t);
    transfer_string(&at, broadcasts_of(proof, hidden), t);
    commitments.position = at.position;
    transfer_string(&commitments, proof->commitments[hidden], t);
    at.position = commitments.position;
  }
  return at.position;
}

static const cursor skip = {0};

size_t kkw_max_signature_bytes(const picnic_set *set) {
  const size_t record_bytes = PARTY_TREE_DEPTH * set->seed_bytes + 2 * set->gate_bytes +
                              set->block_bytes + set->digest_bytes;
  return set->digest_bytes + SALT_BYTES +
         set->max_opening_nodes * (set->seed_bytes + set->digest_bytes) +
         set->opened_repetitions * record_bytes;
}

size_t kkw_encode(const kkw_proof *proof, uint8_t *signature) {
  const cursor write = {.output = signature};
  copy_bytes(signature, proof->challenge, proof->claim->set->digest_bytes);
  return walk(proof, write, write);
}

/* The hashes would not catch padding that the signer set before hashing. */
static bool has_zero_padding(const kkw_proof *proof, size_t t) {
  const lowmc_shape *cipher = &proof->claim->set->cipher;
  const size_t hidden = proof->hidden_party[t];
  if (hidden != AUX_PARTY && padding_of(string_at(proof->aux, t), lowmc_gates(cipher)) != 0) {
    return false;
  }
  if (padding_of(string_at(proof->masked_keys, t), cipher->block_bits) != 0) {
    return false;
  }
  if (padding_of(string_at(broadcasts_of(proof, hidden), t), lowmc_gates(cipher)) != 0) {
    return false;
  }
  return true;
}

bool kkw_decode_openings(kkw_proof *proof, picnic_bytes signature) {
  if (signature.length < proof->claim->set->digest_bytes) {
    return false;
  }
  copy_bytes(proof->challenge, signature.data, proof->claim->set->digest_bytes);
  kkw_expand_challenge(proof);
  if (signature.length != walk(proof, skip, skip)) {
    return false;
  }
  walk(proof, (cursor){.input = signature.data}, skip);
  for (size_t i = 0; i < proof->opened.count; i++) {
    if (!has_zero_padding(proof, proof->opened.items[i])) {
      return false;
    }
  }
  return true;
}

void kkw_decode_hidden_commitments(const kkw_proof *proof, picnic_bytes signature) {
  walk(proof, skip, (cursor){.input = signature.data});
}
