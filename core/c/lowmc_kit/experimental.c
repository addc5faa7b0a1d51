/* The signer needs the cipher as the affine map of lowmc/circuit.h. A column of that map is what
 * one input alone does to the rows, so the program is run with one input in each lane. */
#include "lowmc_kit/experimental.h"

enum { STRIPS_PER_WIRE = sizeof(wire) / sizeof(uint32_t) };

/* One strip of the circuit, and the cells that are its inputs. */
typedef struct {
  uint32_t *entries;
  /* Its inputs enter the cipher once this many rows are done. */
  size_t first_row;
  size_t rows;

  size_t first_cell;
  size_t first_column;
  size_t columns;
} circuit_strip;

typedef struct {
  const sliced_runner *runner;
  circuit_strip strips[STRIPS_PER_WIRE];
  size_t count;
} tracer;

static void set_inputs(const tracer *run, size_t rows_done) {
  const program *code = run->runner->code;
  for (size_t index = 0; index < run->count; index++) {
    const circuit_strip *strip = &run->strips[index];
    for (size_t bit = 0; strip->first_row == rows_done && bit < strip->columns; bit++) {
      const size_t column = strip->first_column + bit;
      /* Only the plaintext's matrix has a column past the block: that of the constants. */
      const size_t cell = column == code->block_bits ? one_cell(code) : strip->first_cell + column;
      run->runner->cells[cell].halves[index] = 1U << bit;
    }
  }
}

/* The first `count` cells become the circuit's next rows, and are cleared. */
static void take_rows(const tracer *run, size_t rows_done, size_t count) {
  for (size_t cell = 0; cell < count; cell++) {
    const size_t row = rows_done + cell;
    for (size_t index = 0; index < run->count; index++) {
      const circuit_strip *strip = &run->strips[index];
      if (row >= strip->first_row && row < strip->first_row + strip->rows) {
        strip->entries[row - strip->first_row] = run->runner->cells[cell].halves[index];
      }
    }
    run->runner->cells[cell] = (wire){0};
  }
}

static void trace_strips(tracer *run) {
  const program *code = run->runner->code;
  size_t rows_done = 0;
  set_inputs(run, rows_done);
  sliced_run_step(run->runner, &code->schedule, false);
  for (const step *now = code->first; now; now = now->next) {
    if (now->kind == STEP_SBOXES) {
      take_rows(run, rows_done, now->count);
      rows_done += now->count;
      set_inputs(run, rows_done);
    } else {
      sliced_run_step(run->runner, now, false);
    }
  }
  take_rows(run, rows_done, code->block_bits);
  sliced_wipe(run->runner);
  run->count = 0;
}

static void trace_matrix(tracer *run, bit_matrix matrix, size_t first_row, size_t first_cell) {
  for (size_t column = 0; column < matrix.columns; column += STRIP_COLUMNS) {
    if (run->count == STRIPS_PER_WIRE) {
      trace_strips(run);
    }
    run->strips[run->count++] = (circuit_strip){
        .entries = matrix.strips + column / STRIP_COLUMNS * matrix.rows,
        .first_row = first_row,
        .rows = matrix.rows,
        .first_cell = first_cell,
        .first_column = column,
        .columns = min_size(STRIP_COLUMNS, matrix.columns - column),
    };
  }
}

static void trace_circuit(const lowmc_circuit *circuit, const sliced_runner *runner) {
  tracer run = {.runner = runner};
  trace_matrix(&run, lowmc_key_matrix(circuit), 0, key_cell(runner->code));
  trace_matrix(&run, lowmc_plaintext_matrix(circuit), 0, 0);
  for (size_t round = 0; round < circuit->shape.rounds; round++) {
    const size_t rows_done = (round + 1) * lowmc_round_gates(&circuit->shape);
    trace_matrix(&run, lowmc_round_matrix(circuit, round), rows_done, 0);
  }
  trace_strips(&run);
}

void experimental_prepare(experimental_scheme *scheme, const sliced_runner *runner,
                          const lowmc_shape *shape, size_t repetitions) {
  allocator *const allocate = runner->code->allocate;
  const size_t block_bytes = divide_up(shape->block_bits, 8);
  scheme->set = (picnic_set){
      .id = EXPERIMENTAL_SET_ID,
      .proof = PROOF_FIAT_SHAMIR,
      .cipher = *shape,
      .repetitions = repetitions,
      .seed_bytes = block_bytes,
      .digest_bytes = 2 * block_bytes,
      .block_bytes = block_bytes,
      .gate_bytes = divide_up(lowmc_gates(shape), 8),
  };
  uint32_t *const strips = allocate(lowmc_circuit_words(shape) * sizeof(uint32_t));
  scheme->constants = (picnic_constants){&scheme->set, {*shape, strips}};
  trace_circuit(&scheme->constants.circuit, runner);
  scheme->resources = (picnic_resources){runner->backend, &scheme->constants,
                                         allocate(picnic_workspace_bytes(&scheme->set))};
}
