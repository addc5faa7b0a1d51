/* The signature: challenge || salt || a record for each repetition
 * (format.md, sections 4 and 6). */
#include "picnic/zkbpp/steps.h"
#include "picnic/zkbpp/zkbpp.h"

/* The fields of a record, in order. */
enum {
  HIDDEN_COMMITMENT,
  HIDDEN_BLINDED_VIEW,
  SECOND_TRANSCRIPT,
  FIRST_SEED,
  SECOND_SEED,
  LAST_KEY_SHARE,
  RECORD_FIELDS,
};

/* Where a field belongs in the proof. An absent field has length 0. */
typedef struct {
  uint8_t *data;
  size_t length;
} record_field;

static void locate_record(record_field fields[RECORD_FIELDS], const zkbpp_proof *proof, size_t t) {
  const picnic_set *set = proof->claim->set;
  const size_t e = proof->challenge[t];
  const size_t hidden = (e + 2) % ZKBPP_PARTIES;
  fields[HIDDEN_COMMITMENT] =
      (record_field){view_string(proof->commitments, t, hidden), set->digest_bytes};
  fields[HIDDEN_BLINDED_VIEW] = (record_field){view_string(proof->blinded_views, t, hidden),
                                               zkbpp_blinded_view_bytes(set, hidden)};
  fields[SECOND_TRANSCRIPT] =
      (record_field){view_string(proof->transcripts, t, e + 1), set->gate_bytes};
  fields[FIRST_SEED] = (record_field){view_string(proof->seeds, t, e), set->seed_bytes};
  fields[SECOND_SEED] = (record_field){view_string(proof->seeds, t, e + 1), set->seed_bytes};
  fields[LAST_KEY_SHARE] = (record_field){view_string(proof->key_shares, t, LAST_PARTY),
                                          hidden == LAST_PARTY ? 0 : set->block_bytes};
}

static size_t record_bytes(const picnic_set *set, size_t e) {
  const size_t hidden = (e + 2) % ZKBPP_PARTIES;
  return set->digest_bytes + zkbpp_blinded_view_bytes(set, hidden) + set->gate_bytes +
         2 * set->seed_bytes + (hidden == LAST_PARTY ? 0 : set->block_bytes);
}

static size_t challenge_bytes(const picnic_set *set) {
  return divide_up(2 * set->repetitions, 8);
}

static size_t header_bytes(const picnic_set *set) {
  return challenge_bytes(set) + SALT_BYTES;
}

size_t zkbpp_max_signature_bytes(const picnic_set *set) {
  return header_bytes(set) + set->repetitions * record_bytes(set, 1);
}

size_t zkbpp_encode(const zkbpp_proof *proof, uint8_t *signature) {
  const picnic_set *set = proof->claim->set;
  memset(signature, 0, challenge_bytes(set));
  copy_bytes(signature + challenge_bytes(set), proof->salt, SALT_BYTES);
  size_t length = header_bytes(set);
  for (size_t t = 0; t < set->repetitions; t++) {
    xor_bit(signature, 2 * t, proof->challenge[t] % 2U);
    xor_bit(signature, 2 * t + 1, proof->challenge[t] / 2U);
    record_field fields[RECORD_FIELDS];
    locate_record(fields, proof, t);
    for (size_t i = 0; i < RECORD_FIELDS; i++) {
      copy_bytes(signature + length, fields[i].data, fields[i].length);
      length += fields[i].length;
    }
  }
  return length;
}

/* Also checks the signature's length, which the challenge decides. */
static bool decode_challenge(const zkbpp_proof *proof, picnic_bytes signature) {
  const picnic_set *set = proof->claim->set;
  size_t length = header_bytes(set);
  if (signature.length < length) {
    return false;
  }
  if (padding_of(signature.data, 2 * set->repetitions) != 0) {
    return false;
  }
  for (size_t t = 0; t < set->repetitions; t++) {
    const unsigned e = get_bit(signature.data, 2 * t) + 2 * get_bit(signature.data, 2 * t + 1);
    if (e >= ZKBPP_PARTIES) {
      return false;
    }
    proof->challenge[t] = (uint8_t)e;
    length += record_bytes(set, e);
  }
  return signature.length == length;
}

/* Copies the fields from `first` up to `end` of every record into the proof. */
static void decode_fields(const zkbpp_proof *proof, const uint8_t *signature, size_t first,
                          size_t end) {
  const uint8_t *next = signature + header_bytes(proof->claim->set);
  for (size_t t = 0; t < proof->claim->set->repetitions; t++) {
    record_field fields[RECORD_FIELDS];
    locate_record(fields, proof, t);
    for (size_t i = 0; i < RECORD_FIELDS; i++) {
      if (i >= first && i < end) {
        copy_bytes(fields[i].data, next, fields[i].length);
      }
      next += fields[i].length;
    }
  }
}

/* The hashes would not catch padding that the signer set before hashing. */
static bool has_zero_padding(const zkbpp_proof *proof, size_t t) {
  const lowmc_shape *cipher = &proof->claim->set->cipher;
  const size_t e = proof->challenge[t];
  if (padding_of(view_string(proof->transcripts, t, e + 1), lowmc_gates(cipher)) != 0) {
    return false;
  }
  if (e != 0 &&
      padding_of(view_string(proof->key_shares, t, LAST_PARTY), cipher->block_bits) != 0) {
    return false;
  }
  return true;
}

bool zkbpp_decode_openings(const zkbpp_proof *proof, picnic_bytes signature) {
  const picnic_set *set = proof->claim->set;
  if (!decode_challenge(proof, signature)) {
    return false;
  }
  copy_bytes(proof->salt, signature.data + challenge_bytes(set), SALT_BYTES);
  decode_fields(proof, signature.data, SECOND_TRANSCRIPT, RECORD_FIELDS);
  for (size_t t = 0; t < set->repetitions; t++) {
    if (!has_zero_padding(proof, t)) {
      return false;
    }
  }
  return true;
}

void zkbpp_decode_hidden_commitments(const zkbpp_proof *proof, picnic_bytes signature) {
  decode_fields(proof, signature.data, HIDDEN_COMMITMENT, SECOND_TRANSCRIPT);
}
