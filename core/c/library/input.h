/* A caller's message, as the core reads it: after its context, and the same in both passes. */
#ifndef LIBRARY_INPUT_H
#define LIBRARY_INPUT_H

#include "hash/shake.h"

#define CONTEXT_LABEL "picnic-pq ctx"

enum { INPUT_WINDOW_BYTES = 16384, PASS_DIGEST_BYTES = 64 };

typedef struct {
  /* For the core. It points into this structure, which must not move. */
  picnic_message message;
  /* A copy, so that the reader cannot change it. */
  picnic_input given;
  /* The label, the context's length and the context. */
  uint8_t prefix[sizeof CONTEXT_LABEL + PICNIC_MAX_CONTEXT_BYTES];
  size_t prefix_length;

  /* The rest is for a reader. It fills our window, so what is hashed is what was compared. */
  uint8_t *window;
  uint64_t offset;
  picnic_status failure;
  bool is_spoilt;
  bool compares_passes;
  bool has_first_digest;
  shake pass;
  uint8_t first_digest[PASS_DIGEST_BYTES];
} open_input;

/* Whether it is of one kind, with all that that needs, and has a context that is allowed. */
bool is_sound_input(const picnic_input *given);

/* `given` is sound. If it has a reader, `window` has INPUT_WINDOW_BYTES. */
void start_input(open_input *input, const picnic_input *given, uint8_t *window);

/* For signing. Comes before the first pass. */
void compare_passes(open_input *input, const shake_function *hash);

/* Wipes what is left of the message. Gives any failure of its reader, and otherwise `status`. */
CHECKED picnic_status end_input(open_input *input, picnic_status status);

#endif
