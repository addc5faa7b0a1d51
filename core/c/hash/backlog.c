#include "hash/backlog.h"

/* Fills the sponge's block as far as the input is ready, and says whether it is full. */
static bool fill_block(passenger *rider) {
  backlog *const input = (backlog *)rider;
  shake *const sponge = input->sponge;
  const size_t end = min_size(rider->waiting_bytes, sponge->function.rate);
  while (sponge->position < end) {
    if (input->unread.length == 0) {
      input->unread = input->next_piece(input->source, &input->cursor);
    }
    uint8_t *const block = (uint8_t *)sponge->state + sponge->position;
    const size_t taken = min_size(input->unread.length, end - sponge->position);
    xor_bytes(block, block, input->unread.data, taken);
    input->unread = (picnic_bytes){input->unread.data + taken, input->unread.length - taken};
    sponge->position += taken;
  }
  if (end < sponge->function.rate) {
    return false;
  }
  rider->waiting_bytes -= end;
  sponge->position = 0;
  return true;
}

void backlog_start(backlog *input, shake *sponge, piece_source *next_piece, const void *source) {
  *input = (backlog){
      .rider = {sponge->state, sponge->position, fill_block},
      .sponge = sponge,
      .next_piece = next_piece,
      .source = source,
  };
}

void backlog_finish(backlog *input) {
  while (fill_block(&input->rider)) {
    input->sponge->function.backend->keccak(input->sponge->state);
  }
}
