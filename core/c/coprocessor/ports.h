/* The device files. Their DMA driver takes only whole words, from buffers that start a page. */
#ifndef COPROCESSOR_PORTS_H
#define COPROCESSOR_PORTS_H

#include "interface/core.h"

/* More than any packet, and a multiple of any page size. */
enum { PORT_BUFFER_BYTES = 1 << 18, NO_PORT = -1 };

typedef struct {
  int pdi;
  int sdi;
  int pdo;
} device_ports;

/* `sdi` may be NULL. They need close_ports() even after a failure. */
CHECKED picnic_status open_ports(device_ports *ports, const char *pdi, const char *sdi,
                                 const char *pdo);
void close_ports(const device_ports *ports);

/* PORT_BUFFER_BYTES for free() to release, or NULL. */
uint8_t *allocate_port_buffer(void);

/* Writes the first `length` bytes of a port buffer, and wipes them whatever happens. */
CHECKED picnic_status write_port(int port, uint8_t *buffer, size_t length);

/* Reads at least one byte into a port buffer. */
CHECKED picnic_status read_port(int port, uint8_t *buffer, size_t *length);

#endif
