#include "library/engine.h"

#include "base/bytes.h"
#include "interface/arguments.h"
#include "library/input.h"
#include "library/resources.h"

/* Offsets from the engine's own address. */
typedef struct {
  size_t window;
  size_t constants;
  size_t workspace;
  size_t pending;
  size_t end;
} engine_layout;

static bool is_open(const picnic_engine *engine) {
  return engine && engine->self == engine;
}

static bool are_sound(const picnic_engine_options *options) {
  if (!options || !options->set || options->batch > PICNIC_MAX_BATCH) {
    return false;
  }
  const picnic_engine *lender = options->constants_of;
  return !lender || (is_open(lender) && lender->set == options->set);
}

static size_t batch_of(const picnic_engine_options *options) {
  return options->batch > 1 && picnic_pending_bytes(options->set) > 0 ? options->batch : 0;
}

static engine_layout layout_for(const picnic_engine_options *options) {
  const picnic_set *set = options->set;
  const size_t workspace_bytes =
      options->only_verifies ? picnic_verify_workspace_bytes(set) : picnic_workspace_bytes(set);
  engine_layout layout = {.window = round_up(sizeof(picnic_engine), PICNIC_ALIGNMENT)};
  layout.constants = layout.window + INPUT_WINDOW_BYTES;
  layout.workspace = layout.constants + (options->constants_of ? 0 : picnic_constants_bytes(set));
  layout.pending = layout.workspace + round_up(workspace_bytes, PICNIC_ALIGNMENT);
  layout.end = layout.pending + batch_of(options) * picnic_pending_bytes(set);
  return layout;
}

size_t picnic_engine_bytes(const picnic_engine_options *options) {
  return are_sound(options) ? PICNIC_ALIGNMENT - 1 + layout_for(options).end : 0;
}

static bool can_hold(picnic_room room, const picnic_engine_options *options) {
  const picnic_engine *lender = options->constants_of;
  const bool takes_lent_memory =
      lender &&
      (overlap(bytes_in(room), lender->extent) ||
       overlap(bytes_in(room), (picnic_bytes){(const uint8_t *)lender->resources.constants,
                                              picnic_constants_bytes(lender->set)}));
  return room.data && room.length >= picnic_engine_bytes(options) && !takes_lent_memory;
}

picnic_status picnic_open_engine(picnic_engine **engine, picnic_room room,
                                 const picnic_engine_options *options) {
  const bool is_possible = engine && are_sound(options) && can_hold(room, options);
  /* The options may lie in the room, or name the engine that is about to be replaced. */
  const picnic_engine_options asked = is_possible ? *options : (picnic_engine_options){0};
  if (engine) {
    *engine = NULL;
  }
  if (!is_possible) {
    return PICNIC_INVALID_ARGUMENT;
  }
  const engine_layout layout = layout_for(&asked);
  uint8_t *const start = aligned_up(room.data);
  picnic_constants *const own_constants = (picnic_constants *)(start + layout.constants);
  picnic_engine *const opened = (picnic_engine *)start;
  *opened = (picnic_engine){
      .extent = {start, layout.end},
      .set = asked.set,
      .resources = {asked.backend ? asked.backend : fastest_backend(),
                    asked.constants_of ? asked.constants_of->resources.constants : own_constants,
                    start + layout.workspace},
      .only_verifies = asked.only_verifies,
      .window = start + layout.window,
      .pending = start + layout.pending,
      .batch = batch_of(&asked),
  };
  atomic_flag_clear(&opened->is_busy);
  const picnic_status status =
      asked.constants_of
          ? PICNIC_OK
          : picnic_derive_constants(own_constants, asked.set, opened->resources.backend,
                                    start + layout.workspace);
  if (status == PICNIC_OK) {
    opened->self = opened;
    *engine = opened;
  }
  return status;
}

picnic_status claim_engine(picnic_engine *engine) {
  if (!is_open(engine)) {
    return PICNIC_INVALID_ARGUMENT;
  }
  return atomic_flag_test_and_set(&engine->is_busy) ? PICNIC_BUSY : PICNIC_OK;
}

picnic_status release_engine(picnic_engine *engine, picnic_status status) {
  atomic_flag_clear(&engine->is_busy);
  return status;
}

bool is_usable_by(const picnic_engine *engine, picnic_bytes bytes) {
  return is_present(bytes) && !overlap(bytes, engine->extent);
}
