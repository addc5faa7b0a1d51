#include "library/der.h"

#include <string.h>

enum { INTEGER = 0x02, BIT_STRING = 0x03, OCTET_STRING = 0x04, OBJECT_ID = 0x06 };

/* 1.3.6.1.4.1.22554.2.6 */
#define PICNIC_ARC 0x2b, 0x06, 0x01, 0x04, 0x01, 0x81, 0xb0, 0x1a, 0x02, 0x06

static const uint8_t version_0[] = {INTEGER, 1, 0};

/* A key's AlgorithmIdentifier is this, and then its set's id. */
static const uint8_t key_algorithm[] = {DER_SEQUENCE, 14, OBJECT_ID, 12, PICNIC_ARC, 1};

picnic_bytes signature_algorithm_der(void) {
  static const uint8_t der[] = {DER_SEQUENCE, 13, OBJECT_ID, 11, PICNIC_ARC, 2};
  return (picnic_bytes){der, sizeof der};
}

static size_t algorithm_offset(key_structure structure) {
  return DER_HEADER_BYTES + (structure == PRIVATE_KEY_INFO ? sizeof version_0 : 0);
}

static size_t key_length(const picnic_set *set, key_structure structure) {
  return structure == PRIVATE_KEY_INFO ? picnic_secret_key_bytes(set)
                                       : picnic_public_key_bytes(set);
}

/* Writes all that comes before the key's second byte, and returns where the key starts. */
static size_t write_frame(uint8_t *der, key_structure structure, const picnic_set *set) {
  const size_t length = key_length(set, structure);
  const uint8_t id = (uint8_t)picnic_set_id(set);
  size_t at = algorithm_offset(structure);
  memcpy(der + at, key_algorithm, sizeof key_algorithm);
  at += sizeof key_algorithm;
  der[at++] = id;
  if (structure == PRIVATE_KEY_INFO) {
    memcpy(der + DER_HEADER_BYTES, version_0, sizeof version_0);
    der[at++] = OCTET_STRING;
    der[at++] = (uint8_t)(DER_HEADER_BYTES + length);
  } else {
    const uint8_t unused_bits = 0;
    der[at++] = BIT_STRING;
    der[at++] = (uint8_t)(sizeof unused_bits + DER_HEADER_BYTES + length);
    der[at++] = unused_bits;
  }
  der[at++] = OCTET_STRING;
  der[at++] = (uint8_t)length;
  der[at] = id;
  der[0] = DER_SEQUENCE;
  der[1] = (uint8_t)(at + length - DER_HEADER_BYTES);
  return at;
}

size_t write_key_der(uint8_t der[MAX_KEY_DER_BYTES], key_structure structure, picnic_bytes key) {
  const size_t start = write_frame(der, structure, picnic_find_set(key.data[0]));
  memcpy(der + start, key.data, key.length);
  return start + key.length;
}

bool names_picnic_key(picnic_bytes der, key_structure structure) {
  const size_t at = algorithm_offset(structure);
  return der.length > at + sizeof key_algorithm &&
         memcmp(der.data + at, key_algorithm, sizeof key_algorithm) == 0;
}

picnic_bytes key_within_der(picnic_bytes der, key_structure structure) {
  const picnic_bytes none = {0};
  if (!names_picnic_key(der, structure)) {
    return none;
  }
  const uint8_t id = der.data[algorithm_offset(structure) + sizeof key_algorithm];
  const picnic_set *set = picnic_find_set(id);
  if (!set) {
    return none;
  }
  uint8_t frame[MAX_KEY_DER_BYTES];
  const size_t start = write_frame(frame, structure, set);
  const size_t length = key_length(set, structure);
  const bool matches = der.length == start + length && memcmp(der.data, frame, start + 1) == 0;
  return matches ? (picnic_bytes){der.data + start, length} : none;
}
