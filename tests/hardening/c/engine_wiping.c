/* As wiping.c, for the library's engine: its copies of the key and the entropy, and a secret
 * message that a reader gives. */
#include <stdlib.h>

#include "engines.h"
#include "library/engine.h"
#include "library/input.h"
#include "traces.h"

/* makecontext() passes no pointers. */
static struct {
  picnic_engine *engine;
  picnic_bytes key;
  picnic_bytes entropy;
  picnic_bytes secret_message;
  picnic_input input;
  picnic_room output;
  picnic_secret_key made;
  picnic_public_key public_key;
  size_t length;
  picnic_status status;
} call;

static void sign(void) {
  call.status = picnic_engine_sign(call.engine, call.output, &call.length, &call.input, call.key,
                                   call.entropy);
}

static void hash(void) {
  call.status =
      picnic_engine_shake256(call.engine, (picnic_room){call.output.data, 64}, &call.input);
}

static void make_key_pair(void) {
  call.status = picnic_engine_make_key_pair(call.engine, &call.made, &call.public_key, call.key);
}

static size_t read_and_change(void *source, uint64_t offset, uint8_t *buffer, size_t capacity) {
  static uint8_t calls;
  const size_t count = read_bytes(source, offset, buffer, capacity);
  buffer[0] = ++calls;
  return count;
}

static void expect_clean(void (*operation)(void), picnic_status expected) {
  const picnic_engine *engine = call.engine;
  memset(engine->window, 0, INPUT_WINDOW_BYTES);
  expect_no_traces(operation, engine->resources.workspace, picnic_workspace_bytes(engine->set));
  CHECK(call.status == expected);
  expect_not_on_stack(call.key.data + 1, engine->set->block_bytes);
  expect_not_on_stack(call.entropy.data, call.entropy.length);
  expect_not_on_stack(call.secret_message.data, call.secret_message.length);
  for (size_t i = 0; i < INPUT_WINDOW_BYTES; i++) {
    CHECK(engine->window[i] == 0);
  }
}

static void check_wiping(const fixture *test) {
  const own_engine own = open_own_engine(
      &(picnic_engine_options){.set = test->set, .backend = test->resources.backend});
  const size_t room_bytes = picnic_max_signature_bytes(test->set);
  call.engine = own.engine;
  call.key = test->secret_key;
  call.entropy = (picnic_bytes){test->signature.data + 200, 2 * test->set->seed_bytes};
  call.secret_message = test->message;
  call.input = read_from(&call.secret_message);
  call.output = (picnic_room){exact_copy(NULL, room_bytes), room_bytes};

  expect_clean(make_key_pair, PICNIC_OK);
  expect_clean(hash, PICNIC_OK);
  expect_clean(sign, PICNIC_OK);
  call.input.read = read_and_change;
  expect_clean(sign, PICNIC_MESSAGE_CHANGED);
  call.input.length++;
  expect_clean(sign, PICNIC_READ_FAILED);
  expect_clean(hash, PICNIC_READ_FAILED);
  free_exact(call.output.data);
  free_exact(own.room.data);
}

int main(void) {
  for_each_fixture(check_wiping);
  return EXIT_SUCCESS;
}
