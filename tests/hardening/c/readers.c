/* Readers that stop early, change, repeat or give empty chunks. A signature must be of the whole
 * message, or there must be none. */
#include <stdlib.h>

#include "engines.h"
#include "suites.h"

enum { MOST_MESSAGE_BYTES = 40000, ROUNDS = 24, UNTOUCHED = 0xa5 };

typedef enum {
  IS_HONEST,
  /* As fread() does, without a rewind. */
  IGNORES_OFFSET,
  GIVES_EMPTY_CHUNK,
  STOPS_EARLY,
  CHANGES_A_BYTE,
  REPEATS_A_CHUNK,
  RUNS_ON,
  /* As pread() does, with -1. */
  REPORTS_FAILURE,
  FAULT_COUNT,
} fault;

typedef struct {
  picnic_bytes message;
  fault what;
  /* The fault strikes in this pass, in the read that reaches this offset. */
  unsigned pass;
  size_t at;
  unsigned passes_begun;
  size_t position;
  bool has_struck;
} reader;

static size_t copy_from(const reader *self, size_t offset, uint8_t *buffer, size_t capacity) {
  const size_t left = self->message.length - min_size(offset, self->message.length);
  const size_t count = min_size(left, 1 + random_below(capacity));
  if (count > 0) {
    memcpy(buffer, self->message.data + offset, count);
  }
  return count;
}

static size_t read_faultily(void *source, uint64_t offset, uint8_t *buffer, size_t capacity) {
  reader *const self = source;
  self->passes_begun += offset == 0;
  const size_t start = self->what == IGNORES_OFFSET ? self->position : (size_t)offset;
  const size_t count = copy_from(self, start, buffer, capacity);
  self->position += count;
  if (self->passes_begun != self->pass) {
    return count;
  }
  if (self->what == RUNS_ON && count == 0) {
    return copy_from(self, 0, buffer, capacity);
  }
  if (start + count <= self->at || (self->has_struck && self->what != STOPS_EARLY)) {
    return count;
  }
  self->has_struck = true;
  switch (self->what) {
  case GIVES_EMPTY_CHUNK:
  case STOPS_EARLY:
    return 0;
  case CHANGES_A_BYTE:
    buffer[self->at - start] ^= 1;
    return count;
  case REPEATS_A_CHUNK:
    memcpy(buffer, self->message.data + (start > 0 ? 0 : 1), count - (start > 0 ? 0 : 1));
    buffer[0] = (uint8_t)~self->message.data[start];
    return count;
  case REPORTS_FAILURE:
    return SIZE_MAX;
  default:
    return count;
  }
}

static picnic_input input_from(reader *source, picnic_bytes context) {
  return (picnic_input){.read = read_faultily,
                        .source = source,
                        .length = source->message.length,
                        .context = context};
}

static picnic_status expected_of(fault what) {
  if (what == IS_HONEST) {
    return PICNIC_OK;
  }
  return what == CHANGES_A_BYTE || what == REPEATS_A_CHUNK ? PICNIC_MESSAGE_CHANGED
                                                           : PICNIC_READ_FAILED;
}

static void expect_untouched(picnic_room room) {
  for (size_t i = 0; i < room.length; i++) {
    CHECK(room.data[i] == UNTOUCHED);
  }
}

/* `plan` is copied, so that each call starts with a new reader. */
static void sign_and_verify(const fixture *test, picnic_engine *engine, reader plan,
                            picnic_bytes context) {
  const size_t room_bytes = picnic_max_signature_bytes(test->set);
  const picnic_room genuine = {exact_copy(NULL, room_bytes), room_bytes};
  const picnic_room room = {exact_copy(NULL, room_bytes), room_bytes};
  const picnic_input whole = {.bytes = plan.message, .context = context};
  const picnic_bytes none = {0};
  size_t genuine_length = 0;
  CHECK(picnic_engine_sign(engine, genuine, &genuine_length, &whole, test->secret_key, none) ==
        PICNIC_OK);

  reader source = plan;
  const picnic_input input = input_from(&source, context);
  size_t length = 1;
  memset(room.data, UNTOUCHED, room.length);
  CHECK(picnic_engine_sign(engine, room, &length, &input, test->secret_key, none) ==
        expected_of(plan.what));
  if (plan.what == IS_HONEST) {
    CHECK(length == genuine_length && memcmp(room.data, genuine.data, length) == 0);
  } else {
    CHECK(length == 0);
    expect_untouched(room);
  }

  /* Verifying makes only one pass. */
  source = plan;
  source.pass = 1;
  picnic_claim claim = {.signature = {genuine.data, genuine_length},
                        .message = input,
                        .public_key = test->public_key};
  CHECK(picnic_engine_are_valid(engine, &claim, 1) == (plan.what <= IGNORES_OFFSET));
  free_exact(genuine.data);
  free_exact(room.data);
}

/* The signature is over "Pay ", and the reader pauses before "10". */
static void pause_after_a_signed_start(const fixture *test, picnic_engine *engine) {
  const size_t length = test->message.length;
  uint8_t *const longer = exact_copy(NULL, length + 2);
  memcpy(longer, test->message.data, length);
  reader source = {.message = test->message};
  picnic_claim claim = {.signature = test->signature,
                        .message = input_from(&source, (picnic_bytes){0}),
                        .public_key = test->public_key};
  claim.message.length = length + 2;
  CHECK(!picnic_engine_are_valid(engine, &claim, 1) && claim.reason == PICNIC_READ_FAILED);

  /* Here the length is too short, or was left out. */
  source.message = (picnic_bytes){longer, length + 2};
  for (size_t stated = 0; stated <= length; stated += length) {
    claim.message.length = stated;
    CHECK(!picnic_engine_are_valid(engine, &claim, 1) && claim.reason == PICNIC_READ_FAILED);
  }
  free_exact(longer);
}

void test_readers(const fixture *test) {
  const own_engine own = open_own_engine(&(picnic_engine_options){.set = test->set});
  /* Each fault with every set, and more rounds with the quickest of each proof. */
  const size_t rounds = test->set->id == 7 || test->set->id == 10 ? ROUNDS : 1;
  for (size_t round = 0; round < rounds * FAULT_COUNT; round++) {
    const size_t length = 1 + random_below(random_below(2) ? 20 : MOST_MESSAGE_BYTES);
    const reader plan = {.message = {exact_copy(NULL, length), length},
                         .what = (fault)(round % FAULT_COUNT),
                         .pass = 1 + (unsigned)random_below(2),
                         .at = random_below(length)};
    sign_and_verify(test, own.engine, plan, random_below(2) ? test->message : (picnic_bytes){0});
    free_exact((uint8_t *)plan.message.data);
  }
  pause_after_a_signed_start(test, own.engine);
  free_exact(own.room.data);
}
