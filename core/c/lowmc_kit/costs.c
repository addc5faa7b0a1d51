#include "lowmc_kit/costs.h"

#include "lowmc/circuit.h"
#include "lowmc_kit/sbox.h"

/* A swap of two bits is stored as their two 16-bit positions. */
enum { SWAP_BITS = 32 };

/* Each 1 is an XOR, but for a row's first where there is nothing yet to add it to. */
static uint64_t xor_gates_of(const bit_matrix *matrix, bool starts_from_zero) {
  uint64_t gates = 0;
  for (size_t row = 0; row < matrix->rows; row++) {
    unsigned ones = 0;
    for (size_t strip = 0; strip < strip_count(matrix->columns); strip++) {
      ones += (unsigned)__builtin_popcount(matrix->strips[strip * matrix->rows + row]);
    }
    gates += ones - (starts_from_zero && ones > 0);
  }
  return gates;
}

static void count_matrix(program_costs *costs, const program *code, const step *user,
                         const bit_matrix *matrix) {
  const uint64_t rows = matrix->rows;
  costs->xor_gates += xor_gates_of(matrix, user->kind == STEP_TRANSFORM || user == &code->schedule);
  costs->word_xors += (uint64_t)matrix->columns * divide_up(matrix->rows, WORD_BITS);
  if (user->from == key_cell(code)) {
    costs->key_bits += rows * code->key_bits;
    costs->constant_bits += rows * (matrix->columns - code->key_bits);
  } else {
    costs->linear_bits += rows * matrix->columns;
  }
}

static void count_step(program_costs *costs, const program *code, const step *now) {
  switch (now->kind) {
  case STEP_ADD:
    costs->xor_gates += now->count;
    break;
  case STEP_SWAP:
    /* The swap of a Feistel network's halves is its wiring, and no constant. */
    costs->linear_bits += now->count == 1 ? SWAP_BITS : 0;
    break;
  case STEP_MULTIPLY:
    for (size_t index = 0; index < now->count; index++) {
      const bit_matrix matrix = step_matrix(now, index);
      count_matrix(costs, code, now, &matrix);
    }
    break;
  case STEP_TRANSFORM:
    count_matrix(costs, code, now, &now->map.matrix);
    break;
  case STEP_SBOXES:
    costs->and_gates += now->count;
    costs->xor_gates += now->count / SBOX_BITS * SBOX_XOR_GATES;
    break;
  }
}

program_costs costs_of(const program *code) {
  program_costs costs = {0};
  count_step(&costs, code, &code->schedule);
  for (const step *now = code->first; now; now = now->next) {
    count_step(&costs, code, now);
  }
  return costs;
}
