#include "coprocessor/protocol.h"

#include <string.h>

#include "base/bytes.h"

enum { SECRET_HEADER_BYTES = 8, SECRET_TAG_OFFSET = 4, PUBLIC_TAG_OFFSET = 8 };
enum { FLAGS_NONE = 0, FLAGS_LAST = 1, FLAGS_END_OF_TYPE = 2, FLAGS_END_OF_ALL = 7 };
enum { STATUS_SUCCESS = 0xe0, STATUS_FAILURE = 0xf0 };
enum { ABLE_TO_SIGN = 1, ABLE_TO_VERIFY = 2, ABLE_TO_GENERATE = 4 };

/* Returns the length, once it is filled to whole words. */
static size_t put_segment(uint8_t *to, size_t header_bytes, unsigned code, unsigned flags,
                          picnic_bytes data) {
  const size_t length = round_up(header_bytes + data.length, BUS_WORD_BYTES);
  memset(to, 0, length);
  to[0] = (uint8_t)(code << 4 | flags);
  to[2] = (uint8_t)(data.length >> 8);
  to[3] = (uint8_t)data.length;
  if (data.length > 0) {
    memcpy(to + header_bytes, data.data, data.length);
  }
  return length;
}

static size_t put_field(uint8_t *to, packet_field field, unsigned end_flags) {
  picnic_bytes rest = field.data;
  size_t length = 0;
  while (rest.length > MAX_SEGMENT_BYTES) {
    length += put_segment(to + length, BUS_WORD_BYTES, field.type, FLAGS_NONE,
                          (picnic_bytes){rest.data, MAX_SEGMENT_BYTES});
    rest = (picnic_bytes){rest.data + MAX_SEGMENT_BYTES, rest.length - MAX_SEGMENT_BYTES};
  }
  return length + put_segment(to + length, BUS_WORD_BYTES, field.type, end_flags, rest);
}

size_t encode_public_packet(uint8_t *packet, const device_request *request,
                            const uint8_t tag[TAG_BYTES]) {
  const size_t count = request->field_count;
  size_t length = put_segment(packet, BUS_WORD_BYTES, request->opcode,
                              count == 0 ? FLAGS_LAST : FLAGS_NONE, (picnic_bytes){0});
  memcpy(packet + PUBLIC_TAG_OFFSET, tag, TAG_BYTES);
  for (size_t i = 0; i < count; i++) {
    length += put_field(packet + length, request->fields[i],
                        i + 1 == count ? FLAGS_END_OF_ALL : FLAGS_END_OF_TYPE);
  }
  return length;
}

size_t encode_secret_packet(uint8_t *packet, packet_field secret, const uint8_t tag[TAG_BYTES]) {
  const size_t length =
      put_segment(packet, SECRET_HEADER_BYTES, secret.type, FLAGS_END_OF_ALL, secret.data);
  memcpy(packet + SECRET_TAG_OFFSET, tag, TAG_BYTES);
  return length;
}

static size_t length_at(const uint8_t *bytes) {
  return (size_t)bytes[0] << 8 | bytes[1];
}

size_t announced_length(const uint8_t word[BUS_WORD_BYTES], segment_type type) {
  return type != SEGMENT_NONE && word[0] >> 4 == type ? length_at(word + 2) : 0;
}

bool decode_status(device_status *status, const uint8_t word[BUS_WORD_BYTES],
                   const uint8_t tag[TAG_BYTES]) {
  const uint8_t reason = word[1];
  const uint8_t abilities = word[3];
  const uint8_t held_key = word[6];
  if (word[0] != (reason == REASON_NONE ? STATUS_SUCCESS : STATUS_FAILURE) ||
      held_key > PICNIC_ORIGIN_GENERATED || memcmp(word + PUBLIC_TAG_OFFSET, tag, TAG_BYTES) != 0) {
    return false;
  }
  status->reason = reason;
  status->held_key = (picnic_key_origin)held_key;
  status->description = (picnic_coprocessor_description){
      .set = picnic_find_set(word[2]),
      .can_sign = (abilities & ABLE_TO_SIGN) != 0,
      .can_verify = (abilities & ABLE_TO_VERIFY) != 0,
      .can_generate = (abilities & ABLE_TO_GENERATE) != 0,
      /* A message is never cut into segments. */
      .max_message_bytes = min_size(length_at(word + 4), MAX_SEGMENT_BYTES),
  };
  return true;
}
