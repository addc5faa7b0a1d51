/* One long hash whose input becomes ready bit by bit, while batches of other hashes are at work.
 * Each of its blocks that rides in a lane of theirs costs a fraction of a lone permutation. */
#ifndef HASH_BACKLOG_H
#define HASH_BACKLOG_H

#include "hash/shake.h"

/* Gives the next piece of the input, and moves the cursor, which starts at zero, past it. A piece
 * may reach beyond what is ready. */
typedef picnic_bytes piece_source(const void *source, size_t *cursor);

typedef struct {
  /* What a batch is given. It comes first, so that its address is the backlog's. */
  passenger rider;
  shake *sponge;
  piece_source *next_piece;
  const void *source;
  size_t cursor;
  picnic_bytes unread;
} backlog;

/* The input follows what the sponge has absorbed so far. */
void backlog_start(backlog *input, shake *sponge, piece_source *next_piece, const void *source);

/* Says that `length` more bytes of the input are ready. */
ALWAYS_INLINE void backlog_add(backlog *input, size_t length) {
  input->rider.waiting_bytes += length;
}

/* Absorbs, in lone permutations, all that is ready and has found no lane. */
void backlog_finish(backlog *input);

#endif
