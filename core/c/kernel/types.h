/* The data that kernels take. None of it depends on the instruction set. */
#ifndef KERNEL_TYPES_H
#define KERNEL_TYPES_H

#include <stdbool.h>

#include "base/strings.h"

enum { KECCAK_WORDS = 25 };

/* One input of a batch of hashes: a string of at least eight bytes or, without `data`, a
 * little-endian number of one or two bytes. Item i of the batch takes the string at
 * data + i * stride, or the number `number + i * stride`. */
typedef struct {
  const uint8_t *data;
  size_t stride;
  size_t length;
  size_t number;
} hash_field;

/* A lone sponge, of the batch's rate, to which a batch may lend a lane. */
typedef struct passenger {
  uint64_t *state;
  /* The input that is ready, from the start of the current block. */
  size_t waiting_bytes;
  /* Adds a block to the state, for the caller to permute. False if less than one was waiting. */
  bool (*fill_block)(struct passenger *self);
} passenger;

enum { WIRE_LANES = 256, WIRE_WORDS = WIRE_LANES / WORD_BITS };

/* One bit of a circuit in each of 256 independent runs. Lane k is bit k of `bytes`. */
typedef union {
  uint64_t words[WIRE_WORDS];
  uint32_t halves[WIRE_WORDS * 2];
  uint8_t bytes[WIRE_LANES / 8];
} wire;

/* For more lanes, a bit of the circuit can be a row of adjacent wires. This is the widest. */
enum { MAX_WIDTH = 2 };

enum {
  TABLE_COLUMNS = 6,
  TABLE_ENTRIES = 1 << TABLE_COLUMNS,
  STRIP_TABLES = 5,
  STRIP_COLUMNS = STRIP_TABLES * TABLE_COLUMNS,
  /* Scratch that a matrix product needs for each wire of a row. */
  PRODUCT_SCRATCH_WIRES = STRIP_TABLES * TABLE_ENTRIES,
};

/* A public matrix over GF(2), cut into strips of 30 columns. The entry at (row, column) is bit
 * column % 30 of strips[(column / 30) * rows + row]; the other bits are zero. */
typedef struct {
  uint32_t *strips;
  size_t rows;
  size_t columns;
} bit_matrix;

#endif
