/* What lies in the room that a caller gives to an engine. */
#ifndef LIBRARY_ENGINE_H
#define LIBRARY_ENGINE_H

#include <stdatomic.h>

#include "interface/core.h"

/* The window, any constants, the workspace and the pending verifications follow it. */
struct picnic_engine {
  /* Its own address, which shows if the room was copied or cleared. */
  const picnic_engine *self;
  /* Two calls in one workspace would spoil a proof, and a spoilt proof can give away the key. */
  atomic_flag is_busy;
  picnic_bytes extent;
  const picnic_set *set;
  picnic_resources resources;
  bool only_verifies;
  uint8_t *window;
  uint8_t *pending;
  /* 0 if each signature is verified by itself. */
  size_t batch;
};

/* After PICNIC_OK, the engine is this call's until release_engine(). */
CHECKED picnic_status claim_engine(picnic_engine *engine);

/* Gives `status` back. */
CHECKED picnic_status release_engine(picnic_engine *engine, picnic_status status);

/* Whether the bytes are there, and the engine's own work would not change them. */
bool is_usable_by(const picnic_engine *engine, picnic_bytes bytes);

#endif
