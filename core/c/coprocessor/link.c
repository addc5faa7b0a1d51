#include "coprocessor/link.h"

#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/secrets.h"
#include "library/randomness.h"

enum {
  /* Enough to fill the longest segment, to end its packet, and to abandon the request. */
  IDLE_BYTES = 4098 * BUS_WORD_BYTES,
  MAX_LEFTOVER_BYTES = 1 << 20,
};

_Static_assert(PORT_BUFFER_BYTES > LONGEST_SIGNATURE_BYTES + MAX_SEGMENT_BYTES +
                                       PICNIC_MAX_PUBLIC_KEY_BYTES + 16 * BUS_WORD_BYTES,
               "A request to verify, which is the longest packet, must fit.");

static picnic_status draw_tag(uint8_t tag[TAG_BYTES]) {
  const picnic_status status = take_randomness(tag, TAG_BYTES);
  /* It is sent in the open. */
  DECLASSIFY(tag, TAG_BYTES);
  return status;
}

/* What is taken is wiped from the buffer, since it may be part of a faulty signature. */
static picnic_status take_bytes(device_link *link, uint8_t *bytes, size_t length) {
  for (size_t filled = 0; filled < length;) {
    if (link->taken == link->incoming_length) {
      link->taken = 0;
      const picnic_status status =
          read_port(link->ports.pdo, link->incoming, &link->incoming_length);
      if (status != PICNIC_OK) {
        return status;
      }
    }
    const size_t count = min_size(length - filled, link->incoming_length - link->taken);
    memcpy(bytes + filled, link->incoming + link->taken, count);
    wipe(link->incoming + link->taken, count);
    link->taken += count;
    filled += count;
  }
  return PICNIC_OK;
}

static picnic_status send_request(device_link *link, const device_request *request,
                                  const uint8_t tag[TAG_BYTES]) {
  uint8_t *const packet = link->outgoing;
  const picnic_status status =
      write_port(link->ports.pdi, packet, encode_public_packet(packet, request, tag));
  if (status != PICNIC_OK || request->secret.type == SEGMENT_NONE) {
    return status;
  }
  return write_port(link->ports.sdi, packet, encode_secret_packet(packet, request->secret, tag));
}

/* A status with another tag is no header either, and so fails. */
static picnic_status receive_answer(device_link *link, segment_type type,
                                    const uint8_t tag[TAG_BYTES]) {
  link->answer_length = 0;
  for (;;) {
    uint8_t word[BUS_WORD_BYTES];
    picnic_status status = take_bytes(link, word, sizeof word);
    if (status != PICNIC_OK || decode_status(&link->status, word, tag)) {
      return status;
    }
    const size_t length = announced_length(word, type);
    if (length == 0 || length > LONGEST_SIGNATURE_BYTES - link->answer_length) {
      return PICNIC_DEVICE_FAILED;
    }
    status = take_bytes(link, link->answer + link->answer_length, round_up(length, sizeof word));
    if (status != PICNIC_OK) {
      return status;
    }
    link->answer_length += length;
  }
}

/* Word by word, since what a killed host left may begin in the middle of a signature. */
static picnic_status skip_to_success(device_link *link, const uint8_t tag[TAG_BYTES]) {
  for (size_t skipped = 0; skipped <= MAX_LEFTOVER_BYTES; skipped += BUS_WORD_BYTES) {
    uint8_t word[BUS_WORD_BYTES];
    const picnic_status status = take_bytes(link, word, sizeof word);
    if (status != PICNIC_OK ||
        (decode_status(&link->status, word, tag) && link->status.reason == REASON_NONE)) {
      return status;
    }
  }
  return PICNIC_DEVICE_FAILED;
}

static picnic_status get_in_step(device_link *link) {
  uint8_t tag[TAG_BYTES];
  picnic_status status = draw_tag(tag);
  if (status == PICNIC_OK) {
    memset(link->outgoing, 0, IDLE_BYTES);
    status = write_port(link->ports.pdi, link->outgoing, IDLE_BYTES);
  }
  if (status == PICNIC_OK) {
    status = send_request(link, &(device_request){.opcode = OPCODE_DESCRIBE}, tag);
  }
  return status == PICNIC_OK ? skip_to_success(link, tag) : status;
}

picnic_status open_link(device_link *link, const char *pdi, const char *sdi, const char *pdo) {
  const picnic_status status = open_ports(&link->ports, pdi, sdi, pdo);
  if (status != PICNIC_OK) {
    return status;
  }
  link->outgoing = allocate_port_buffer();
  link->incoming = allocate_port_buffer();
  return link->outgoing && link->incoming ? get_in_step(link) : PICNIC_OUT_OF_MEMORY;
}

void close_link(device_link *link) {
  close_ports(&link->ports);
  picnic_wipe(link->incoming, link->incoming_length);
  wipe_answer(link);
  free(link->outgoing);
  free(link->incoming);
}

picnic_status exchange_packets(device_link *link, const device_request *request) {
  uint8_t tag[TAG_BYTES];
  const picnic_status status = link->failure == PICNIC_OK ? draw_tag(tag) : link->failure;
  if (status != PICNIC_OK) {
    return status;
  }
  link->failure = send_request(link, request, tag);
  if (link->failure == PICNIC_OK) {
    link->failure = receive_answer(link, request->answer_type, tag);
  }
  if (link->failure != PICNIC_OK) {
    wipe(link->incoming, link->incoming_length);
    wipe_answer(link);
  }
  return link->failure;
}

void wipe_answer(device_link *link) {
  wipe(link->answer, sizeof link->answer);
  link->answer_length = 0;
}
