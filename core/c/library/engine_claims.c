/* An engine's verifications, one by one or in batches. */
#include "base/bytes.h"
#include "library/engine.h"
#include "library/input.h"

static void answer(picnic_claim *claim, picnic_status reason) {
  claim->is_valid = reason == PICNIC_OK;
  claim->reason = reason;
}

static bool is_sound(const picnic_engine *engine, const picnic_claim *claim) {
  return is_sound_input(&claim->message) && is_usable_by(engine, claim->message.bytes) &&
         is_usable_by(engine, claim->signature) && is_usable_by(engine, claim->public_key);
}

/* With `pending`, it is the last step of a batch. */
static picnic_status verify(const picnic_engine *engine, const picnic_claim *claim,
                            picnic_pending *pending) {
  if (!is_sound(engine, claim)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  open_input input;
  start_input(&input, &claim->message, engine->window);
  return end_input(&input, pending ? picnic_finish_verify(pending, &input.message)
                                   : picnic_verify(&engine->resources, claim->signature,
                                                   &input.message, claim->public_key));
}

static picnic_pending *pending_at(const picnic_engine *engine, size_t slot) {
  return (picnic_pending *)(engine->pending + slot * picnic_pending_bytes(engine->set));
}

static void answer_together(const picnic_engine *engine, picnic_claim *claims, size_t count) {
  picnic_claim *started[PICNIC_MAX_BATCH];
  size_t slots = 0;
  for (picnic_claim *claim = claims; claim < claims + count; claim++) {
    const picnic_status status =
        is_sound(engine, claim) ? picnic_start_verify(&engine->resources, pending_at(engine, slots),
                                                      claim->signature, claim->public_key)
                                : PICNIC_INVALID_ARGUMENT;
    if (status == PICNIC_OK) {
      started[slots++] = claim;
    } else {
      answer(claim, status);
    }
  }
  if (slots > 0) {
    picnic_hash_pending(pending_at(engine, 0), slots);
  }
  for (size_t slot = 0; slot < slots; slot++) {
    answer(started[slot], verify(engine, started[slot], pending_at(engine, slot)));
  }
}

static picnic_status answer_all(const picnic_engine *engine, picnic_claim *claims, size_t count) {
  if (!is_usable_by(engine, (picnic_bytes){(const uint8_t *)claims, count * sizeof *claims})) {
    return PICNIC_INVALID_ARGUMENT;
  }
  for (size_t done = 0; done < count;) {
    const size_t together = min_size(engine->batch, count - done);
    if (together > 1) {
      answer_together(engine, claims + done, together);
    } else {
      answer(&claims[done], verify(engine, &claims[done], NULL));
    }
    done += max_size(together, 1);
  }
  return PICNIC_OK;
}

int picnic_engine_are_valid(picnic_engine *engine, picnic_claim *claims, size_t count) {
  if (!claims) {
    return 0;
  }
  picnic_status status = claim_engine(engine);
  if (status == PICNIC_OK) {
    status = release_engine(engine, answer_all(engine, claims, count));
  }
  bool are_valid = count > 0;
  for (size_t i = 0; i < count; i++) {
    if (status != PICNIC_OK) {
      answer(&claims[i], status);
    }
    are_valid &= claims[i].is_valid;
  }
  return are_valid;
}
