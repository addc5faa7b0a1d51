/* The cipher is run once on symbols. Each state bit is a row of the circuit's matrices, laid
 * side by side. Those rows are cut into wires, so that the linear layer is one more use of the
 * bit-sliced matrix product. */
#include "lowmc/derive.h"

enum { STRIPS_PER_WIRE = sizeof(wire) / sizeof(uint32_t) };

typedef struct {
  const lowmc_circuit *circuit;
  const picnic_backend *backend;
  /* The stream holds all linear matrices, then all round constants, then all key matrices. */
  grain *linear_stream;
  grain *constant_stream;
  grain *key_stream;
  bit_matrix drawn;
  /* Wire w * block_bits + i holds strips 8w to 8w + 7 of state bit i. */
  wire *state;
  wire *product;
  wire *scratch;
} derivation;

static size_t first_plaintext_strip(const lowmc_shape *shape) {
  return strip_count(shape->block_bits);
}

static size_t first_round_strip(const lowmc_shape *shape, size_t round) {
  return first_plaintext_strip(shape) + strip_count(shape->block_bits + 1) +
         round * strip_count(lowmc_round_gates(shape));
}

static size_t state_wires(const lowmc_shape *shape, size_t rounds_done) {
  return divide_up(first_round_strip(shape, rounds_done), STRIPS_PER_WIRE) * shape->block_bits;
}

static void lay_out(derivation *run, const lowmc_shape *shape, arena *space) {
  const size_t n = shape->block_bits;
  run->linear_stream = arena_take(space, sizeof(grain));
  run->constant_stream = arena_take(space, sizeof(grain));
  run->key_stream = arena_take(space, sizeof(grain));
  run->drawn = (bit_matrix){arena_take(space, strip_count(n) * n * sizeof(uint32_t)), n, n};
  run->state = arena_take(space, state_wires(shape, shape->rounds) * sizeof(wire));
  run->product = arena_take(space, n * sizeof(wire));
  run->scratch = arena_take(space, PRODUCT_SCRATCH_WIRES * sizeof(wire));
}

void lowmc_measure_derivation(const lowmc_shape *shape, arena *space) {
  derivation unused;
  lay_out(&unused, shape, space);
}

ALWAYS_INLINE uint32_t *state_strip(const derivation *run, size_t bit, size_t strip) {
  wire *const part = &run->state[strip / STRIPS_PER_WIRE * run->drawn.rows + bit];
  return &part->halves[strip % STRIPS_PER_WIRE];
}

/* Adds an input to a state bit. `column` counts from the start of strip `first_strip`. */
static void add_symbol(const derivation *run, size_t bit, size_t first_strip, size_t column) {
  *state_strip(run, bit, first_strip + column / STRIP_COLUMNS) ^= 1U << (column % STRIP_COLUMNS);
}

static NEVER_INLINE void draw_matrix(const bit_matrix *matrix, grain *stream, size_t discarded) {
  grain_skip(stream, discarded * matrix->rows * matrix->columns);
  for (size_t row = 0; row < matrix->rows; row++) {
    uint32_t *entry = matrix->strips + row;
    for (size_t column = 0; column < matrix->columns; column += STRIP_COLUMNS) {
      *entry = grain_take(stream, (unsigned)min_size(STRIP_COLUMNS, matrix->columns - column));
      entry += matrix->rows;
    }
  }
}

static void start_streams(const derivation *run, const grain_register *after_linear) {
  const lowmc_shape *shape = &run->circuit->shape;
  grain_start(run->linear_stream);
  grain_resume(run->constant_stream, after_linear);
  *run->key_stream = *run->constant_stream;
  grain_skip(run->key_stream, shape->rounds * shape->block_bits);
}

static NEVER_INLINE void add_round_key(const derivation *run, size_t discarded) {
  const size_t n = run->drawn.rows;
  draw_matrix(&run->drawn, run->key_stream, discarded);
  for (size_t strip = 0; strip < strip_count(n); strip++) {
    for (size_t bit = 0; bit < n; bit++) {
      *state_strip(run, bit, strip) ^= run->drawn.strips[strip * n + bit];
    }
  }
}

static NEVER_INLINE void add_round_constant(const derivation *run) {
  const lowmc_shape *shape = &run->circuit->shape;
  for (size_t bit = 0; bit < shape->block_bits; bit++) {
    if (grain_take(run->constant_stream, 1)) {
      add_symbol(run, bit, first_plaintext_strip(shape), shape->block_bits);
    }
  }
}

static void apply_linear_layer(const derivation *run, size_t round, size_t discarded) {
  const size_t n = run->drawn.rows;
  draw_matrix(&run->drawn, run->linear_stream, discarded);
  for (size_t first = 0; first < state_wires(&run->circuit->shape, round + 1); first += n) {
    memset(run->product, 0, n * sizeof(wire));
    run->backend->add_product(run->product, &run->drawn, run->state + first, 1, run->scratch);
    memcpy(run->state + first, run->product, n * sizeof(wire));
  }
}

/* Moves the first `count` state bits into the matrix from `first_row` on, leaving zeros. */
static NEVER_INLINE void move_to_matrix(const derivation *run, bit_matrix matrix,
                                        size_t first_strip, size_t first_row, size_t count) {
  if (first_row >= matrix.rows) {
    return;
  }
  for (size_t strip = 0; strip < strip_count(matrix.columns); strip++) {
    for (size_t bit = 0; bit < count; bit++) {
      uint32_t *const entry = state_strip(run, bit, first_strip + strip);
      matrix.strips[strip * matrix.rows + first_row + bit] = *entry;
      *entry = 0;
    }
  }
}

/* The first `count` state bits become the circuit's next rows. */
static void move_to_circuit(const derivation *run, size_t rounds_done, size_t count) {
  const lowmc_circuit *circuit = run->circuit;
  const lowmc_shape *shape = &circuit->shape;
  const size_t gates = lowmc_round_gates(shape);
  const size_t row = rounds_done * gates;
  move_to_matrix(run, lowmc_key_matrix(circuit), 0, row, count);
  move_to_matrix(run, lowmc_plaintext_matrix(circuit), first_plaintext_strip(shape), row, count);
  for (size_t round = 0; round < rounds_done; round++) {
    move_to_matrix(run, lowmc_round_matrix(circuit, round), first_round_strip(shape, round),
                   row - (round + 1) * gates, count);
  }
}

void lowmc_derive(const lowmc_circuit *circuit, const lowmc_landmarks *landmarks,
                  const picnic_backend *backend, arena *space) {
  const lowmc_shape *shape = &circuit->shape;
  const uint8_t *const discarded_keys = landmarks->discarded + shape->rounds;
  derivation run = {.circuit = circuit, .backend = backend};
  lay_out(&run, shape, space);
  start_streams(&run, &landmarks->after_linear);

  memset(run.state, 0, state_wires(shape, shape->rounds) * sizeof(wire));
  for (size_t bit = 0; bit < shape->block_bits; bit++) {
    add_symbol(&run, bit, first_plaintext_strip(shape), bit);
  }
  add_round_key(&run, discarded_keys[0]);
  for (size_t round = 0; round < shape->rounds; round++) {
    /* The S-box inputs leave the state, and their outputs enter it as new symbols. */
    move_to_circuit(&run, round, lowmc_round_gates(shape));
    for (size_t bit = 0; bit < lowmc_round_gates(shape); bit++) {
      add_symbol(&run, bit, first_round_strip(shape, round), bit);
    }
    apply_linear_layer(&run, round, landmarks->discarded[round]);
    add_round_constant(&run);
    add_round_key(&run, discarded_keys[round + 1]);
  }
  move_to_circuit(&run, shape->rounds, shape->block_bits);
}
