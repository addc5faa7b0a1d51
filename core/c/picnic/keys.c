#include "picnic/keys.h"

#include "base/secrets.h"

enum { ID_BYTES = 1, PUBLIC_FIELDS = 2, SECRET_FIELDS = 3 };

static size_t field_offset(const picnic_set *set, size_t field) {
  return ID_BYTES + field * set->block_bytes;
}

size_t picnic_public_key_bytes(const picnic_set *set) {
  return set ? field_offset(set, PUBLIC_FIELDS) : 0;
}

size_t picnic_secret_key_bytes(const picnic_set *set) {
  return set ? field_offset(set, SECRET_FIELDS) : 0;
}

static bool decode_key(key_fields *key, const picnic_set *set, picnic_bytes encoded,
                       size_t fields) {
  if (encoded.length != field_offset(set, fields) || encoded.data[0] != set->id) {
    return false;
  }
  uint8_t padding = 0;
  for (size_t field = 0; field < fields; field++) {
    padding |= padding_of(encoded.data + field_offset(set, field), set->cipher.block_bits);
  }
  /* Padding is no part of the key, and is zero in every key that can sign. */
  DECLASSIFY(&padding, sizeof padding);
  *key = (key_fields){
      .secret = fields == SECRET_FIELDS ? encoded.data + field_offset(set, 0) : NULL,
      .ciphertext = encoded.data + field_offset(set, fields - 2),
      .plaintext = encoded.data + field_offset(set, fields - 1),
  };
  return padding == 0;
}

bool decode_public_key(key_fields *key, const picnic_set *set, picnic_bytes encoded) {
  return decode_key(key, set, encoded, PUBLIC_FIELDS);
}

bool decode_secret_key(key_fields *key, const picnic_set *set, picnic_bytes encoded) {
  return decode_key(key, set, encoded, SECRET_FIELDS);
}

void frame_secret_key(uint8_t *encoded, const picnic_set *set) {
  encoded[0] = set->id;
  for (size_t field = 0; field < SECRET_FIELDS; field++) {
    clear_padding(encoded + field_offset(set, field), set->cipher.block_bits);
  }
}

void set_ciphertext(uint8_t *encoded_secret_key, const picnic_set *set, const uint8_t *ciphertext) {
  copy_bytes(encoded_secret_key + field_offset(set, 1), ciphertext, set->block_bytes);
}
