/* Owns the ports, and exchanges one packet at a time over them. */
#ifndef COPROCESSOR_LINK_H
#define COPROCESSOR_LINK_H

#include "coprocessor/ports.h"
#include "coprocessor/protocol.h"

typedef struct {
  device_ports ports;
  uint8_t *outgoing;
  /* The last read of pdo, and how much of it was taken. */
  uint8_t *incoming;
  size_t incoming_length;
  size_t taken;
  /* Once it is not PICNIC_OK, nobody knows where in a packet the device is. */
  picnic_status failure;
  /* The last answer: its status, and the data of its segments. */
  device_status status;
  size_t answer_length;
  uint8_t answer[LONGEST_SIGNATURE_BYTES + BUS_WORD_BYTES];
} device_link;

/* Takes a link that is all zero, and leaves the device's description in its status. It needs
 * close_link() even after a failure. */
CHECKED picnic_status open_link(device_link *link, const char *pdi, const char *sdi,
                                const char *pdo);
void close_link(device_link *link);

/* PICNIC_OK says that an answer came, which may be a refusal. */
CHECKED picnic_status exchange_packets(device_link *link, const device_request *request);

/* For a signature that has not verified. */
void wipe_answer(device_link *link);

#endif
