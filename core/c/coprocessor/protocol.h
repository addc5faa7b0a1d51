/* Instructions, segments and statuses, as core/vhdl/protocol/protocol.vhd has them. */
#ifndef COPROCESSOR_PROTOCOL_H
#define COPROCESSOR_PROTOCOL_H

#include "interface/core.h"

#include "include/coprocessor.h"

enum {
  BUS_WORD_BYTES = 16,
  TAG_BYTES = 4,
  MAX_SEGMENT_BYTES = 65520,
  /* That of picnic-L5-FS. */
  LONGEST_SIGNATURE_BYTES = 132856,
};

typedef enum {
  OPCODE_DESCRIBE = 1,
  OPCODE_VERIFY = 3,
  OPCODE_LOAD_KEY = 4,
  OPCODE_ERASE = 5,
  OPCODE_SIGN_HEDGED = 6,
  OPCODE_GENERATE_KEY = 7,
  OPCODE_PUBLIC_KEY = 8,
} device_opcode;

typedef enum {
  SEGMENT_NONE = 0,
  SEGMENT_MESSAGE = 1,
  SEGMENT_SIGNATURE = 2,
  SEGMENT_ENTROPY = 3,
  SEGMENT_PUBLIC_KEY = 5,
  SEGMENT_SECRET_KEY = 6,
} segment_type;

/* The refusals that a good request can meet. */
enum { REASON_NONE = 0, REASON_NO_KEY = 3, REASON_INVALID_SIGNATURE = 6 };

typedef struct {
  segment_type type;
  picnic_bytes data;
} packet_field;

/* All but the opcode may be left zero. */
typedef struct {
  device_opcode opcode;
  const packet_field *fields;
  size_t field_count;
  /* For sdi. */
  packet_field secret;
  /* The only type of segment that may come before the status. */
  segment_type answer_type;
} device_request;

typedef struct {
  unsigned reason;
  picnic_key_origin held_key;
  picnic_coprocessor_description description;
} device_status;

/* These two return the packet's length, which is whole words. */
size_t encode_public_packet(uint8_t *packet, const device_request *request,
                            const uint8_t tag[TAG_BYTES]);
size_t encode_secret_packet(uint8_t *packet, packet_field secret, const uint8_t tag[TAG_BYTES]);

/* The length of the segment that this word announces, or 0 if it is no header of this type. */
size_t announced_length(const uint8_t word[BUS_WORD_BYTES], segment_type type);

/* False unless the word is a status with this tag. */
bool decode_status(device_status *status, const uint8_t word[BUS_WORD_BYTES],
                   const uint8_t tag[TAG_BYTES]);

#endif
