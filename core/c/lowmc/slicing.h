/* Moves bit strings onto wires and back: bit i of the batch's item k is lane k of wire i. */
#ifndef LOWMC_SLICING_H
#define LOWMC_SLICING_H

#include "backend/backend.h"
#include "base/arena.h"

/* Which strings go in the lanes, and how the wires are laid out. */
typedef struct {
  const picnic_backend *backend;
  /* At most WIRE_LANES items. The other lanes hold junk. */
  selection batch;
  /* Wire i is at index i * width. */
  size_t width;
} slicer;

/* Room for `count` rows of wires. Slicing works in whole words, so this rounds up. */
wire *arena_take_wires(arena *space, size_t count, size_t width);

/* to ^= from */
void add_wires(wire *restrict to, const wire *restrict from, size_t count);

void slice(const slicer *lanes, wire *wires, string_array strings);

/* Writes strings of `bits` bits with zero padding. The wires are destroyed. */
void unslice(const slicer *lanes, string_array strings, wire *wires, size_t bits);

#endif
